package io.cachetriage.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.cachetriage.app.rehearsal.DemoProfile;
import io.cachetriage.connectors.fixes.LiveFixes;
import io.cachetriage.connectors.live.LiveFeed;
import io.cachetriage.connectors.probe.Daemons;
import io.cachetriage.core.activity.Mark;
import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.core.diagnosis.rules.Cause;
import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.fix.Fixes;
import io.cachetriage.core.fix.guard.Run;
import io.cachetriage.core.fix.guard.Timing;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.core.fix.plan.FixKind;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.Selection;
import io.cachetriage.core.model.recipe.TemplateRecipe;
import io.cachetriage.core.model.recipe.UrlRecipe;
import io.cachetriage.core.target.AlertSettings;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.watch.Watch;
import io.cachetriage.drills.Demo;
import io.cachetriage.drills.Fault;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Fixes on the demo, as the window would run them. */
class FixJourneyTest {
    private static final int RATE = 500;
    private static final int NORMAL_SECONDS = 6;
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Timing TIMING = new Timing(
            Duration.ofMillis(300), Duration.ofMillis(300), Timing.USUAL.pulse(), Timing.USUAL.planLifetime());

    @TempDir
    Path home;

    private final List<Snapshot> snapshots = new CopyOnWriteArrayList<>();

    @Test
    void fixesMoveNoFigureByThemselvesAndTheFirstOfferEndsEachDrill() throws Exception {
        Path recording = home.resolve("run.jsonl.gz");
        try (Demo demo = Demo.start(RATE);
                LiveFixes live = new LiveFixes(Map.of("CACHETRIAGE_HOME", home.toString()), TIMING)) {
            Profile profile = DemoProfile.of(demo);
            try (Fixes fixes = live.of(() -> profile);
                    LiveFeed feed = new LiveFeed(profile, live.activity());
                    Launched other = new Launched(
                            home,
                            Map.of(),
                            "watch",
                            "--json",
                            "--redis",
                            demo.redisUri(),
                            "--mysql",
                            demo.mysqlUri(),
                            "--record",
                            recording.toString())) {
                watch(feed);
                other.awaitEvents(NORMAL_SECONDS, FixJourneyTest::isSample);

                workHard(fixes, demo);
                other.awaitEvents(other.events(FixJourneyTest::isSample).size() + 2, FixJourneyTest::isSample);
                other.process().destroy();
                assertThat(other.exitStatus()).isZero();
                assertThat(other.lines())
                        .noneMatch(line -> line.contains("\"incident\""))
                        .filteredOn(line -> line.contains("\"mark\""))
                        .hasSize(6);
                assertThat(other.events(FixJourneyTest::isSample)).allSatisfy(sample -> {
                    assertThat(sample.path("hitRate").asDouble(1)).isGreaterThan(0.85);
                    assertThat(sample.path("cacheReadsPerSecond").asDouble(0)).isLessThan(2 * RATE);
                    assertThat(sample.path("dbReadsPerSecond").asDouble(0)).isLessThan(RATE / 5.0);
                });
                assertThat(Ran.command(home, "replay", recording.toString(), "--json")
                                .out()
                                .lines())
                        .containsExactlyElementsOf(other.lines());

                for (Fault fault : Fault.values()) {
                    demo.start(fault);
                    FixRequest request = await().atMost(PATIENCE)
                            .until(() -> firstOffer(fixes, Kind.valueOf(fault.name())), Optional::isPresent)
                            .orElseThrow();
                    Run run = fixes.apply(fixes.preview(request), "");
                    await().atMost(PATIENCE)
                            .until(() -> run.progress().tally().done() > 0
                                    && (fault == Fault.BREAKDOWN
                                            || run.progress().complete()));
                    assertRecovered(fault, demo);
                }
                assertThat(snapshots.get(snapshots.size() - 1).marks())
                        .extracting(Mark::kind)
                        .contains(FixKind.SHIELD, FixKind.KEEP_ALIVE, FixKind.WARM);
            }
        }
    }

    /** Left in, the misses and queries of the first and the reads of the others would dwarf the shop's own. */
    private static void workHard(Fixes fixes, Demo demo) throws InterruptedException {
        for (FixRequest request : List.of(
                new FixRequest.Warm(
                        new UrlRecipe("pages", "SELECT id FROM goods", demo.goodsUrl(), Map.of(), "goods:{id}"), false),
                new FixRequest.Warm(
                        new TemplateRecipe(
                                "names",
                                "SELECT id, JSON_OBJECT('name', name) AS name FROM goods LIMIT 3000",
                                "name:{id}",
                                TemplateRecipe.Format.STRING,
                                "{name}",
                                Duration.ofMinutes(10),
                                false),
                        false),
                new FixRequest.Renew(new Selection.Matching("name:*"), Duration.ofHours(1)))) {
            FixEntry entry = fixes.apply(fixes.preview(request), "").await();
            assertThat(entry.complete()).isTrue();
            assertThat(entry.tally().done()).isGreaterThan(RATE / 2);
            assertThat(entry.after().dbReadsPerSecond()).isNotNull();
        }
    }

    /** The fault is still on. Where it comes in waves, the keys must outlast the next. */
    private void assertRecovered(Fault fault, Demo demo) {
        Instant fixed = Instant.now();
        await().atMost(PATIENCE).until(() -> {
            Snapshot last = snapshots.get(snapshots.size() - 1);
            return last.at().isAfter(fixed) && last.vitals().or(Signal.DB_READS, RATE) < RATE / 10.0;
        });
        if (fault != Fault.PENETRATION) {
            // A rebuild that was under way may store the short TTL once more, which keep-alive mends at its next pulse.
            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(demo.redis().commands().ttl("goods:7"))
                            .as("%s", fault)
                            .isGreaterThan(60));
        }
        if (fault == Fault.AVALANCHE) {
            assertThat(IntStream.rangeClosed(1, 200)
                            .filter(id -> demo.redis().commands().ttl("goods:" + id) > 60)
                            .count())
                    .isGreaterThan(180);
        }
    }

    private Optional<FixRequest> firstOffer(Fixes fixes, Kind kind) {
        return snapshots.get(snapshots.size() - 1).openIncidents().stream()
                .filter(incident -> incident.kind() == kind && incident.cause() != Cause.UNKNOWN)
                .findFirst()
                .map(incident -> fixes.offers(incident).get(0).request());
    }

    private void watch(LiveFeed feed) {
        Watch watch = new Watch(feed, AlertSettings.DEFAULT);
        watch.listen((observation, snapshot) -> snapshots.add(snapshot));
        Daemons.named("watch")
                .newThread(() -> {
                    try {
                        watch.run();
                    } catch (InterruptedException ending) {
                        Thread.currentThread().interrupt();
                    }
                })
                .start();
    }

    private static boolean isSample(JsonNode event) {
        return event.path("event").asString().equals("sample");
    }
}
