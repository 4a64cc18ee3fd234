package io.cachetriage.drills;

import io.cachetriage.drills.shop.Dial;
import io.cachetriage.drills.shop.Job;
import io.cachetriage.drills.workload.Need;
import java.time.Duration;

/** A hot key with a slow rebuild vanishes. It is hot from the start, so only its vanishing is new. */
final class Breakdowns {
    private Breakdowns() {}

    static Script singleStampede() {
        return Script.of(Truth.breakdown("expired"), Need.COUNTABLE_STAMPEDE)
                .setUp(scene -> heat(scene, 30, Duration.ofMillis(300)))
                .setUp(Breakdowns::blameFeatured)
                .deadline((scene, moment) -> scene.shop().run(Job.EXPIRE_FEATURED, moment));
    }

    static Script repeatedStampedes() {
        return Script.of(Truth.breakdown("expired"))
                .setUp(Breakdowns::blameFeatured)
                .and(hotKeyKeepsExpiring());
    }

    static Script hotKeyDeleted() {
        return Script.of(Truth.breakdown("deleted"))
                .setUp(Breakdowns::heat)
                .setUp(Breakdowns::blameFeatured)
                .strike(scene -> scene.shop().run(Job.EDIT_FEATURED));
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

    private static void blameFeatured(Scene scene) {
        scene.affect(scene.goods().featuredId());
    }
}
