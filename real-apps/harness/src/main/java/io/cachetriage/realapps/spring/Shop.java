package io.cachetriage.realapps.spring;

import io.cachetriage.drills.servers.Sandbox;
import io.cachetriage.realapps.load.Popularity;
import io.cachetriage.realapps.load.Site;
import io.cachetriage.realapps.load.Visits;
import io.cachetriage.realapps.play.Application;
import io.cachetriage.realapps.play.Cache;
import io.cachetriage.realapps.play.Database;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** The Spring Boot shop and its visitors. */
final class Shop implements Application {
    private static final Set<String> CACHES = Set.of("goods", "stock", "categories", "users", "promo", "ranking");

    private final Sandbox sandbox = Sandbox.create("spring");
    private final ShopTables tables;
    private final Site site;
    private final Popularity goods;
    private final Popularity categories;
    private final double pace;
    private final List<String> sessions;

    Shop(Cache cache, Database database, Random seeded) throws IOException, SQLException {
        tables = new ShopTables(seeded.nextInt(200, 400), seeded.nextInt(400, 800), seeded.nextInt(80, 160));
        tables.create(database);
        site = ShopServer.start(sandbox, cache, database);
        goods = new Popularity(tables.goods(), seeded.nextDouble(0.7, 1.1), seeded);
        categories = new Popularity(tables.categories(), 0.8, seeded);
        pace = seeded.nextDouble(0.8, 1.25);
        site.get("/");
        visitEach("/categories/", tables.categories());
        visitEach("/promotions/", tables.promotions());
        visitEach("/users/", profiles());
        sessions = IntStream.range(0, 100).mapToObj(i -> logIn(seeded)).toList();
    }

    @Override
    public List<Visits> traffic() {
        return List.of(
                new Visits(12 * pace, random -> site.get("/")),
                new Visits(40 * pace, random -> site.get("/goods/" + goods.draw(random))),
                new Visits(12 * pace, random -> site.get("/goods/" + goods.draw(random) + "/stock")),
                new Visits(12 * pace, random -> site.get("/categories/" + categories.draw(random))),
                new Visits(20 * pace, random -> site.get("/promotions/" + (1 + random.nextInt(tables.promotions())))),
                new Visits(8 * pace, random -> site.get("/users/" + (1 + random.nextInt(profiles())))),
                new Visits(6 * pace, random -> site.get("/account", sessions.get(random.nextInt(sessions.size())))),
                checkouts(4),
                logins(1),
                edits(0.5));
    }

    Visits checkouts(double perSecond) {
        return new Visits(perSecond * pace, random -> site.get("/checkout/" + (1 + random.nextInt(tables.users()))));
    }

    Visits logins(double perSecond) {
        return new Visits(perSecond * pace, this::logIn);
    }

    Visits edits(double perSecond) {
        return new Visits(perSecond * pace, random -> administer("goods/" + (1 + random.nextInt(tables.goods()))));
    }

    /** Asks for {@code count} ids, none of which exists. */
    Visits absentGoods(double perSecond, int count) {
        return new Visits(perSecond, random -> site.get("/goods/" + (tables.goods() + 1L + random.nextInt(count))));
    }

    void administer(String path) {
        site.post("/admin/" + path, "", "");
    }

    @Override
    public String cacheOf(String key) {
        return key.split(":", 2)[0];
    }

    @Override
    public boolean isCache(String group) {
        return CACHES.contains(group);
    }

    @Override
    public void close() {
        sandbox.close();
    }

    /** Some links lead to customers who have left, and those are cached as nulls. */
    private int profiles() {
        return tables.users() * 11 / 10;
    }

    private String logIn(Random random) {
        return site.post("/login", "", "name=user" + (1 + random.nextInt(tables.users())))
                .cookies();
    }

    private void visitEach(String path, int count) {
        IntStream.rangeClosed(1, count).parallel().forEach(id -> site.get(path + id));
    }
}
