package io.cachetriage.drills.workload;

/** The shop's caches. Each has a table, and so a query class, of its own. */
public enum ShopCache {
    /** Large, and cheap to refill. The style of its ids is the workload's. */
    GOODS("goods", IdStyle.NUMBER),
    /** Small, with a slow query. */
    RULES("promo_rule", IdStyle.NUMBER),
    /** One hot key with a very slow query. */
    MENU("menu", IdStyle.SINGLE),
    /** Mostly misses. */
    SEARCH("search_result", IdStyle.WORD),
    /** The fields of one hash. */
    BRANDS("brands", IdStyle.NUMBER),
    /** Small, and read by the dozen for one page. */
    TEXTS("ui_text", IdStyle.WORD),
    CATEGORIES("category", IdStyle.NUMBER);

    private final String table;
    private final IdStyle ids;

    ShopCache(String table, IdStyle ids) {
        this.table = table;
        this.ids = ids;
    }

    public String table() {
        return table;
    }

    public IdStyle ids() {
        return ids;
    }

    /** Whether some of the ids in ordinary use have no row. That empty result is cached like any other. */
    public boolean hasEmptyResults() {
        return this == SEARCH || this == TEXTS;
    }
}
