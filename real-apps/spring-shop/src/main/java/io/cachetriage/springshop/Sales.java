package io.cachetriage.springshop;

import java.util.List;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** The small and costly caches. SLEEP stands for a large table, and holds a connection without using a core. */
@Service
class Sales {
    private final JdbcClient sql;

    Sales(JdbcClient sql) {
        this.sql = sql;
    }

    @Cacheable("promo")
    public long soldIn(long promotion) {
        return sql.sql("select count(*) + sleep(0.08) from orders where promotion = ?")
                .param(promotion)
                .query(Long.class)
                .single();
    }

    @Cacheable(cacheNames = "ranking", key = "'top'")
    public List<?> bestSellers() {
        return sql.sql("""
                select goods_id from orders join (select sleep(1.5) as waited) w
                where waited = 0 group by goods_id order by count(*) desc limit 20""").query(Long.class).list();
    }

    @CacheEvict(cacheNames = "promo", allEntries = true)
    public void publishPromotions() {}

    @CacheEvict(cacheNames = "ranking", key = "'top'")
    public void resetRanking() {}
}
