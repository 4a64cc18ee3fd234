package io.cachetriage.drills.shop;

import io.cachetriage.drills.workload.Workload;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Every statement the shop sends. */
final class GoodsTable {
    static final int CUSTOMERS = 2_000;

    private static final List<String> DETAILS = List.of(
            "SELECT quantity FROM stock WHERE goods_id = ?", "SELECT stars FROM review WHERE goods_id = ? LIMIT 3");

    private final SqlPool pool;
    private final List<String> details;
    private final boolean uuids;

    GoodsTable(SqlPool pool, Workload workload) {
        this.pool = pool;
        this.details = DETAILS.subList(0, workload.database().queriesPerMiss() - 1);
        this.uuids = workload.goods().uuids();
    }

    /** The goods that exist among these, at the cost of a real rebuild. */
    List<Item> find(List<String> ids) {
        String condition = ids.size() == 1 ? "= ?" : "IN (?" + ", ?".repeat(ids.size() - 1) + ")";
        List<Item> items = items(
                "SELECT " + Item.COLUMNS + " FROM goods_page WHERE id " + condition,
                ids.stream().map(this::typed).toList());
        for (Item item : items) {
            details.forEach(sql -> pool.run(sql, List.of(typed(item.id()))));
        }
        return items;
    }

    List<Item> byRank(int from, int count) {
        return items(
                "SELECT " + Item.COLUMNS + " FROM goods WHERE sales_rank >= ? ORDER BY sales_rank LIMIT ?",
                List.of(from, count));
    }

    void raisePrice(String id) {
        pool.run("UPDATE goods SET price = price + 1 WHERE id = ?", List.of(typed(id)));
    }

    void listOrders() {
        pool.run("SELECT id, total FROM orders WHERE customer_id = ? ORDER BY id DESC LIMIT 10", anyCustomer());
    }

    /** Nobody has a coupon. */
    void findCoupon() {
        pool.run("SELECT code FROM coupon WHERE customer_id = ?", anyCustomer());
    }

    private List<Item> items(String sql, List<?> parameters) {
        return pool.run(sql, parameters).stream().map(Item::of).toList();
    }

    private Object typed(String id) {
        return uuids ? id : Long.valueOf(id);
    }

    private static List<Integer> anyCustomer() {
        return List.of(ThreadLocalRandom.current().nextInt(CUSTOMERS));
    }
}
