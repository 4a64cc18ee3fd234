package io.cachetriage.springshop;

import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Never cached. Most customers have no coupon, so that query seldom finds a row. */
@RestController
class CheckoutPages {
    private static final List<String> QUERIES = List.of(
            "select name from users where id = ?",
            "select o.id, g.price from orders o join goods g on g.id = o.goods_id where o.user_id = ?",
            "select discount from coupons where user_id = ?");

    private final JdbcClient sql;

    CheckoutPages(JdbcClient sql) {
        this.sql = sql;
    }

    @GetMapping("/checkout/{customer}")
    List<?> checkout(@PathVariable long customer) {
        return QUERIES.stream()
                .map(query -> sql.sql(query).param(customer).query().listOfRows())
                .toList();
    }
}
