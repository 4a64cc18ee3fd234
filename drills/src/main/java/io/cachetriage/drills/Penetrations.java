package io.cachetriage.drills;

import io.cachetriage.drills.shop.control.Dial;
import io.cachetriage.drills.workload.Need;
import io.cachetriage.drills.workload.ShopCache;

/** Reads of rows that do not exist. */
final class Penetrations {
    private static final Truth RANDOM_GOODS = Truth.penetration("random-ids", ShopCache.GOODS);

    private Penetrations() {}

    static Script randomIds() {
        return Script.of(RANDOM_GOODS).strike(scene -> scene.set(Dial.RANDOM_IDS, scene.extraRate()));
    }

    static Script fromOneClient() {
        return Script.of(RANDOM_GOODS.throughOneClient(), Need.HIGHEST_RATE)
                .strike(scene -> scene.set(Dial.RANDOM_IDS_AT_ONE_SERVER, 150));
    }

    static Script randomRules() {
        return Script.of(Truth.penetration("random-ids", ShopCache.RULES))
                .strike(scene -> scene.set(Dial.RANDOM_RULE_IDS, scene.random().nextInt(15, 31)));
    }

    static Script randomBrands() {
        return Script.of(Truth.penetration("random-ids", ShopCache.BRANDS))
                .strike(scene -> scene.set(Dial.RANDOM_BRAND_IDS, scene.extraRate()));
    }

    static Script sequentialIds() {
        return Script.of(Truth.penetration("sequential-ids", ShopCache.GOODS), Need.NUMERIC_IDS)
                .strike(scene -> scene.set(Dial.SEQUENTIAL_IDS, scene.extraRate()));
    }

    static Script deadLinks(int count) {
        return Script.of(Truth.penetration("repeated-ids", ShopCache.GOODS), Need.NO_MARKERS)
                .setUp(scene -> scene.set(Dial.DEAD_LINKS, count))
                .strike(scene -> scene.set(Dial.DEAD_LINK_READS, scene.extraRate()));
    }
}
