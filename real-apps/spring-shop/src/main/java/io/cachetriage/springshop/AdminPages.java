package io.cachetriage.springshop;

import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** The changes that evict. */
@RestController
class AdminPages {
    private final Products products;
    private final Sales sales;

    AdminPages(Products products, Sales sales) {
        this.products = products;
        this.sales = sales;
    }

    @PostMapping("/admin/goods/{id}")
    void raisePrice(@PathVariable long id) {
        products.raisePrice(id);
    }

    @PostMapping("/admin/promotions")
    void publishPromotions() {
        sales.publishPromotions();
    }

    @PostMapping("/admin/ranking")
    void resetRanking() {
        sales.resetRanking();
    }
}
