package io.cachetriage.drills;

import io.cachetriage.drills.shop.control.Dial;
import io.cachetriage.drills.shop.control.Job;
import io.cachetriage.drills.workload.Need;
import io.cachetriage.drills.workload.ShopCache;
import java.time.Duration;
import java.time.Instant;

/** A hot key with a slow rebuild vanishes. It is hot from the start, so only its vanishing is new. */
final class Breakdowns {
    private Breakdowns() {}

    static Script singleStampede() {
        return Script.of(Truth.breakdown("expired", ShopCache.GOODS), Need.COUNTABLE_STAMPEDE)
                .setUp(scene -> heat(scene, 30, Duration.ofMillis(300)))
                .deadline((scene, moment) -> scene.shop().run(Job.EXPIRE_FEATURED, moment));
    }

    static Script repeatedStampedes() {
        return Script.of(Truth.breakdown("expired", ShopCache.GOODS)).and(hotKeyKeepsExpiring());
    }

    static Script hotKeyDeleted() {
        return Script.of(Truth.breakdown("deleted", ShopCache.GOODS))
                .setUp(Breakdowns::heat)
                .strike(scene -> scene.shop().run(Job.EDIT_FEATURED));
    }

    static Script endingInStoreIfAbsent() {
        return Script.of(Truth.breakdown("expired", ShopCache.GOODS), Need.STORE_IF_ABSENT)
                .setUp(Breakdowns::heat)
                .deadline((scene, moment) -> scene.shop().run(Job.EXPIRE_FEATURED, moment));
    }

    static Script menuDeleted() {
        return Script.of(Truth.breakdown("deleted", ShopCache.MENU), Need.MENU_FILLS_POOL)
                .strike(scene -> scene.shop().run(Job.DELETE_MENU));
    }

    /** Under volatile-ttl the key that expires soonest goes first, however hot. Drafts that nobody reads go next. */
    static Script menuEvicted() {
        return Script.of(
                        Truth.breakdown("evicted", ShopCache.MENU),
                        Need.MENU_FILLS_POOL,
                        Need.LONG_TTLS,
                        Need.NO_MEMORY_LIMIT,
                        Need.SMALL_SHOP)
                .setUp(scene -> {
                    scene.shop().run(Job.EXPIRE_MENU, Instant.now().plus(Duration.ofMinutes(6)));
                    // With the usual five samples, Redis might never come across the menu.
                    scene.stage().redis().commands().configSet("maxmemory-samples", "32");
                    scene.shop().run(Job.WRITE_DRAFTS, Instant.now().plus(Duration.ofMinutes(8)));
                })
                .strike(scene -> scene.stage().memory().limitJustBelowUse("volatile-ttl"));
    }

    static Script behindMutex() {
        return Script.harmless()
                .setUp(scene -> scene.set(Dial.FEATURED_MUTEX, 1))
                .and(hotKeyKeepsExpiring())
                .mend(scene -> {
                    scene.set(Dial.FEATURED_TTL, 0);
                    scene.stage().setFeaturedRebuildTime(Duration.ZERO);
                    scene.set(Dial.FEATURED_READS, 0);
                    scene.shop().run(Job.REFRESH_FEATURED);
                });
    }

    private static Script hotKeyKeepsExpiring() {
        return Script.harmless().setUp(Breakdowns::heat).deadline((scene, moment) -> {
            scene.set(Dial.FEATURED_TTL, scene.random().nextDouble(2, 4));
            scene.shop().run(Job.EXPIRE_FEATURED, moment);
        });
    }

    private static void heat(Scene scene) {
        heat(
                scene,
                scene.random().nextInt(40, 81),
                Duration.ofMillis(scene.random().nextInt(250, 501)));
    }

    private static void heat(Scene scene, int callersPerRebuild, Duration rebuild) {
        scene.stage().setFeaturedRebuildTime(rebuild);
        scene.set(Dial.FEATURED_READS, callersPerRebuild * 1000.0 / rebuild.toMillis());
    }
}
