package io.cachetriage.realapps.spring;

import static io.cachetriage.realapps.play.Scenario.expiry;
import static io.cachetriage.realapps.play.Scenario.fault;
import static io.cachetriage.realapps.play.Scenario.harmless;

import io.cachetriage.realapps.play.CommonScenarios;
import io.cachetriage.realapps.play.Controls;
import io.cachetriage.realapps.play.Sweep;
import io.cachetriage.realapps.play.Truth;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** What is played on the Spring Boot shop. */
public final class ShopScenarios {
    private ShopScenarios() {}

    public static Sweep<?> sweep() {
        return new Sweep<Shop>(
                "spring",
                Shop::new,
                List.of(
                        CommonScenarios.steady(),
                        CommonScenarios.tripleTraffic(),
                        harmless("checkout-shift", ShopScenarios::shiftToCheckout),
                        harmless(
                                "login-wave",
                                (shop, controls) -> controls.load().add(shop.logins(40))),
                        fault(
                                "absent-ids",
                                Truth.penetration("random-ids", "goods"),
                                (shop, controls) -> askForAbsent(shop, controls, 100_000_000)),
                        fault(
                                "repeated-absent-ids",
                                Truth.penetration("repeated-ids", "goods"),
                                (shop, controls) -> askForAbsent(shop, controls, 5)),
                        fault(
                                "promo-cleared",
                                Truth.avalanche("invalidated", "promo"),
                                (shop, controls) -> shop.administer("promotions")),
                        expiry("goods-expire", Truth.avalanche("mass-expiry", "goods"), "goods::*"),
                        fault(
                                "hot-key-deleted",
                                Truth.breakdown("deleted", "ranking"),
                                (shop, controls) -> shop.administer("ranking")),
                        CommonScenarios.flush(),
                        fault("redis-blocked", Truth.redis("blocked"), (shop, controls) -> block(controls)),
                        CommonScenarios.redisDown()));
    }

    private static void askForAbsent(Shop shop, Controls controls, int ids) {
        controls.load().add(shop.absentGoods(controls.random().nextDouble(40, 100), ids));
    }

    private static void shiftToCheckout(Shop shop, Controls controls) {
        controls.load()
                .replace(
                        shop.traffic().stream().map(visits -> visits.times(0.6)).toList());
        controls.load().add(shop.checkouts(45));
    }

    /** Each command is shorter than the shop's timeout, so visitors wait and the database is spared. */
    private static void block(Controls controls) {
        for (int i = 0; i < 2; i++) {
            controls.cache().block(Duration.ofMillis(controls.random().nextInt(1500, 2500)));
            LockSupport.parkNanos(Duration.ofMillis(300).toNanos());
        }
    }
}
