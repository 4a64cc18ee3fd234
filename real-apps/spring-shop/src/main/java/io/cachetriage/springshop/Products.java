package io.cachetriage.springshop;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;
import org.springframework.transaction.annotation.Transactional;

/** The large and cheap caches. An absent product is not cached. */
interface Products extends Repository<Product, Long> {
    @Cacheable(cacheNames = "goods", unless = "#result == null")
    @Nullable
    Product findProductById(long id);

    @Cacheable("stock")
    @Query("select p.stock from Product p where p.id = :id")
    int stockOf(long id);

    @Cacheable("categories")
    @Query("select p.id from Product p where p.category = :category order by p.id")
    List<Long> idsIn(long category);

    @Transactional
    @Modifying
    @CacheEvict("goods")
    @Query("update Product p set p.price = p.price + 1 where p.id = :id")
    void raisePrice(long id);
}
