package io.cachetriage.drills;

import io.cachetriage.drills.shop.Dial;
import io.cachetriage.drills.shop.Job;
import io.cachetriage.drills.workload.Need;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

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
                consoleCutOff());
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
        return Script.harmless()
                .strike(scene -> scene.set(dial, scene.extraRate()))
                .mend(scene -> scene.set(dial, 0));
    }
}
