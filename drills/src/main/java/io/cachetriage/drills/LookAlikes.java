package io.cachetriage.drills;

import io.cachetriage.drills.shop.control.Dial;
import io.cachetriage.drills.shop.control.Job;
import io.cachetriage.drills.workload.CacheLoad;
import io.cachetriage.drills.workload.Need;
import io.cachetriage.drills.workload.ShopCache;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;

/** Changes that move the charts and harm nobody. */
final class LookAlikes {
    private static final int RAMP_STEPS = 40;
    private static final Duration RAMP_STEP = Duration.ofMillis(250);

    private LookAlikes() {}

    static Script trafficTriples() {
        return trafficBecomes(3).needing(Need.ROOM_TO_TRIPLE);
    }

    static Script trafficRamps() {
        return Script.harmless(Need.ROOM_TO_TRIPLE)
                .strike(scene -> scene.background().start(() -> {
                    for (int step = 1; step <= RAMP_STEPS && scene.background().pause(RAMP_STEP); step++) {
                        scene.set(Dial.TRAFFIC, 1 + 2.0 * step / RAMP_STEPS);
                    }
                }))
                .mend(scene -> scene.set(Dial.TRAFFIC, 1));
    }

    static Script trafficStops() {
        return trafficBecomes(0);
    }

    /** Keys go on expiring while nobody reads them; with many keys, too few do for the cache to be cold. */
    static Script trafficStarts() {
        return trafficBecomes(1).needing(Need.MANY_KEYS).setUp(scene -> scene.set(Dial.TRAFFIC, 0));
    }

    static Script hotKeyCached() {
        return extraReads(Dial.FEATURED_READS);
    }

    static Script unreadKeysExpire() {
        return Script.harmless().deadline((scene, moment) -> scene.shop().run(Job.WRITE_DRAFTS, moment));
    }

    static Script deadLinkAbsorbed() {
        return Script.harmless(Need.MARKERS)
                .strike(scene -> scene.shop().run(Job.FOLLOW_DEAD_LINK))
                .and(extraReads(Dial.DEAD_LINK_READS));
    }

    static Script denyList() {
        return extraReads(Dial.DENY_LIST_READS);
    }

    static Script statisticsReset() {
        return Script.harmless()
                .strike(scene -> scene.stage().redis().commands().configResetstat());
    }

    static Script consoleCutOff() {
        return Script.harmless()
                .strike(scene -> scene.stage().relay().cut())
                .mend(scene -> scene.stage().relay().restore());
    }

    static Script consoleOnSlowLink() {
        return Script.harmless()
                .strike(scene -> scene.stage().relay().delayEachWay(Duration.ofMillis(100)))
                .mend(scene -> scene.stage().relay().delayEachWay(Duration.ZERO));
    }

    static Script checkoutRush() {
        return trafficBecomes(0.4)
                .and(dialled(Dial.CHECKOUTS, scene -> scene.random().nextInt(25, 71)));
    }

    static Script searchSurge() {
        return dialled(
                        Dial.SEARCHES,
                        scene -> 7
                                * scene.stage().workload().otherCaches().stream()
                                        .filter(load -> load.cache() == ShopCache.SEARCH)
                                        .mapToDouble(CacheLoad::reads)
                                        .sum())
                .needing(Need.SEARCH_CACHE);
    }

    static Script catalogueEdits() {
        return dialled(Dial.CATALOGUE_EDITS, scene -> scene.random().nextDouble(0.5, 1.5))
                .needing(Need.PAGE_CACHES, Need.AMPLE_DATABASE);
    }

    static Script refreshJob() {
        return dialled(Dial.REFRESHES, scene -> scene.random().nextInt(40, 151)).needing(Need.AMPLE_DATABASE);
    }

    static Script loginWave() {
        return dialled(Dial.LOGINS, scene -> scene.random().nextInt(40, 121));
    }

    /** Each of the others in turn, again and again. Traffic starts whenever its stop is mended. */
    static Script mix() {
        List<Script> changes = List.of(
                trafficTriples(),
                trafficRamps(),
                trafficStops(),
                hotKeyCached(),
                Breakdowns.behindMutex(),
                unreadKeysExpire(),
                deadLinkAbsorbed(),
                denyList(),
                statisticsReset(),
                consoleCutOff(),
                consoleOnSlowLink(),
                checkoutRush(),
                searchSurge(),
                catalogueEdits(),
                refreshJob(),
                loginWave());
        Need[] needs = changes.stream()
                .flatMap(change -> change.needs().stream())
                .distinct()
                .toArray(Need[]::new);
        return Script.harmless(needs)
                .needing(Need.MANY_KEYS)
                .strike(scene -> scene.background().start(() -> rotate(scene, new ArrayList<>(changes))));
    }

    private static void rotate(Scene scene, List<Script> changes) {
        Random random = new Random(scene.random().nextLong());
        while (true) {
            Collections.shuffle(changes, random);
            for (Script change : changes) {
                change.setUpOn(scene);
                change.strikeOn(scene);
                if (!scene.background().pause(Duration.ofSeconds(random.nextInt(12, 21)))) {
                    return;
                }
                change.mendOn(scene);
                if (!scene.background().pause(Duration.ofSeconds(random.nextInt(3, 16)))) {
                    return;
                }
            }
        }
    }

    private static Script trafficBecomes(double factor) {
        return Script.harmless()
                .strike(scene -> scene.set(Dial.TRAFFIC, factor))
                .mend(scene -> scene.set(Dial.TRAFFIC, 1));
    }

    private static Script extraReads(Dial dial) {
        return dialled(dial, Scene::extraRate);
    }

    private static Script dialled(Dial dial, ToDoubleFunction<Scene> rate) {
        return Script.harmless()
                .strike(scene -> scene.set(dial, rate.applyAsDouble(scene)))
                .mend(scene -> scene.set(dial, 0));
    }
}
