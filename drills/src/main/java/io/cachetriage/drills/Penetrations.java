package io.cachetriage.drills;

import io.cachetriage.drills.shop.Dial;
import io.cachetriage.drills.workload.Need;

/** Reads of goods that do not exist. */
final class Penetrations {
    private Penetrations() {}

    static Script randomIds() {
        return Script.of(Truth.penetration("random-ids"))
                .strike(scene -> scene.set(Dial.RANDOM_IDS, scene.extraRate()));
    }

    static Script sequentialIds() {
        return Script.of(Truth.penetration("sequential-ids"), Need.NUMERIC_IDS)
                .strike(scene -> scene.set(Dial.SEQUENTIAL_IDS, scene.extraRate()));
    }

    static Script deadLinks(int count) {
        return Script.of(Truth.penetration("repeated-ids"), Need.NO_MARKERS)
                .setUp(scene -> {
                    scene.set(Dial.DEAD_LINKS, count);
                    for (int link = 0; link < count; link++) {
                        scene.affect(scene.goods().deadId(link));
                    }
                })
                .strike(scene -> scene.set(Dial.DEAD_LINK_READS, scene.extraRate()));
    }
}
