package io.cachetriage.app.scoreboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.app.Ran;
import io.cachetriage.core.diagnosis.incident.BlindSpot;
import io.cachetriage.core.diagnosis.incident.Confidence;
import io.cachetriage.core.diagnosis.incident.Culprits;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.incident.Shape;
import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.drills.Catalogue;
import io.cachetriage.drills.Drill;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A recording of every drill, made on real servers, goes through today's diagnosis. */
class CatalogueReplayTest {
    private static final Path RECORDINGS = Path.of("src/test/resources/recordings/v1");

    static List<Trial> trials() {
        return Trial.in(RECORDINGS);
    }

    @Test
    void everyDrillHasARecording() {
        assertThat(trials())
                .extracting(trial -> trial.name())
                .containsAll(Catalogue.all().stream().map(Drill::name).toList());
    }

    @ParameterizedTest
    @MethodSource("trials")
    void defaultServerSettingsGiveTheKindsAndCauses(Trial trial) {
        for (Visibility sight :
                List.of(Visibility.EVERYTHING, Visibility.MARIADB_DEFAULTS, Visibility.MYSQL_DEFAULTS)) {
            Outcome outcome = Outcome.of(trial, sight);

            assertThat(outcome.causesRight())
                    .as("%s saw %s", sight, outcome.incidents())
                    .isTrue();
        }
    }

    @ParameterizedTest
    @MethodSource("trials")
    void noSetOfSourcesConfirmsAnIncidentThatDidNotHappen(Trial trial) {
        assertThat(Stream.of(Visibility.values()).flatMap(sight -> Outcome.of(trial, sight).falseAlarms().stream()))
                .noneMatch(incident -> incident.confidence() == Confidence.CONFIRMED);
    }

    @ParameterizedTest
    @MethodSource("trials")
    void withoutTheDatabaseOrABaselineItOnlySuspectsAndSaysWhy(Trial trial) {
        assertThat(Outcome.of(trial, Visibility.SILENT_LOG_ONLY).incidents())
                .allMatch(incident -> incident.confidence() == Confidence.SUSPECTED
                        && incident.blindSpots().contains(BlindSpot.DATABASE));
        assertThat(Outcome.of(trial, Visibility.EVERYTHING).incidents())
                .allMatch(incident -> (incident.confidence() == Confidence.SUSPECTED)
                        == trial.label().underWay());
    }

    @Test
    void aBriefStampedeHasItsKeyAndRebuildTimeOnDefaultSettings() {
        Incident stampede = only("single-stampede", Visibility.MARIADB_DEFAULTS);

        assertThat(stampede.culprits().keys()).hasSize(1);
        assertThat(stampede.impact().rebuildTime()).isBetween(Duration.ofMillis(250), Duration.ofMillis(450));
        assertThat(stampede.impact().peakRate()).isBetween(24.0, 36.0);
        assertThat(stampede.impact().shape()).isEqualTo(Shape.SPIKE);
    }

    @Test
    void withoutMonitorAStampedeIsCaughtAndItsKeyIsUnknown() {
        Incident stampede = only("single-stampede", Visibility.NO_MONITOR);

        assertThat(stampede.kind()).isEqualTo(Kind.BREAKDOWN);
        assertThat(stampede.culprits().keys()).isEmpty();
        assertThat(stampede.blindSpots()).contains(BlindSpot.KEYS);
    }

    @Test
    void aScanHasItsPrefixQueryAndIds() {
        Culprits scan = only("sequential-ids", Visibility.EVERYTHING).culprits();

        assertThat(scan.prefixes()).hasSize(1);
        assertThat(scan.queryClass()).isNotNull();
        assertThat(scan.ids().lowest()).isBetween(1_000_000L, 1_005_000L);
    }

    @Test
    void theScoreboardCountsAWrongLabelAsAMiss(@TempDir Path folder) throws IOException {
        Trial flush = named("flush");
        Files.copy(flush.recording(), folder.resolve(flush.recording().getFileName()));
        Files.copy(flush.recording(), Trial.fileIn(folder, "random-ids", 1, flush.began()));

        Ran ran = Ran.command(folder, "drill", "--from", folder.toString());

        assertThat(ran.out())
                .containsPattern("random-ids +1 +WRONG KIND")
                .containsPattern("everything +1/2 50% +- +1/2 50% +- +- +1 ");
    }

    private static Incident only(String drill, Visibility sight) {
        List<Incident> incidents = Outcome.of(named(drill), sight).incidents();
        assertThat(incidents).hasSize(1);
        return incidents.get(0);
    }

    private static Trial named(String drill) {
        return trials().stream()
                .filter(trial -> trial.name().equals(drill))
                .findFirst()
                .orElseThrow();
    }
}
