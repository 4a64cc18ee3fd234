package io.cachetriage.drills.shop.database;

import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** The statements of the pages that are never cached. */
public record CustomerTables(SqlPool pool) {
    static final int CUSTOMERS = 2_000;

    public void listOrders() {
        pool.run("SELECT id, total FROM orders WHERE customer_id = ? ORDER BY id DESC LIMIT 10", anyCustomer());
    }

    /** Nobody has a coupon. */
    public void findCoupon() {
        pool.run("SELECT code FROM coupon WHERE customer_id = ?", anyCustomer());
    }

    /** Half of the customers have no saved address. */
    public void checkOut() {
        List<Integer> customer = anyCustomer();
        pool.run("SELECT items FROM basket WHERE customer_id = ?", customer);
        pool.run("SELECT street FROM address WHERE customer_id = ?", customer);
        findCoupon();
        pool.run("UPDATE basket SET items = items + 1 WHERE customer_id = ?", customer);
    }

    public void logIn() {
        List<Integer> customer = anyCustomer();
        pool.run("SELECT password_hash FROM customer WHERE id = ?", customer);
        pool.run("UPDATE customer SET logins = logins + 1 WHERE id = ?", customer);
    }

    private static List<Integer> anyCustomer() {
        return List.of(ThreadLocalRandom.current().nextInt(CUSTOMERS));
    }
}
