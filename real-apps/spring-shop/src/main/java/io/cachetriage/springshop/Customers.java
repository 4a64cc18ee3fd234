package io.cachetriage.springshop;

import org.jspecify.annotations.Nullable;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;
import org.springframework.transaction.annotation.Transactional;

interface Customers extends Repository<Customer, Long> {
    /** An absent customer is cached as Spring's null value. */
    @Cacheable("users")
    @Nullable
    Customer findCustomerById(long id);

    @Nullable
    Customer findByName(String name);

    @Transactional
    @Modifying
    @Query("update Customer c set c.logins = c.logins + 1 where c.id = :id")
    void countLogin(long id);
}
