package io.cachetriage.core.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cachetriage.core.diagnosis.Story.Load;
import io.cachetriage.core.diagnosis.incident.BlindSpot;
import io.cachetriage.core.diagnosis.incident.Evidence;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.incident.Shape;
import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.core.diagnosis.metrics.Vitals;
import io.cachetriage.core.diagnosis.rules.Cause;
import io.cachetriage.core.diagnosis.rules.Notice;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What takes too long, or cannot be staged, on real servers. The drills' recordings cover the rest. */
class DiagnoserTest {
    private static final Load STEADY = new Load(880, 18, 18, 18, 18, 0);
    private static final Load ABSENT_IDS = new Load(880, 498, 18, 18, 498, 480);

    private final Story story = new Story();

    @Test
    void anHourLongIncidentIsStillOneIncidentAndEndsWhenItEnds() {
        story.then(10, STEADY).then(3600, ABSENT_IDS);
        assertThat(story.told()).containsExactly("opened penetration confirmed");
        Incident incident = story.last().openIncidents().get(0);
        assertThat(incident.length()).isEqualTo(Duration.ofHours(1));
        assertThat(incident.impact().shape()).isEqualTo(Shape.PLATEAU);
        assertThat(incident.evidence()).contains(new Evidence(Signal.DB_READS, 18.0, 498.0));

        story.then(6, STEADY);
        assertThat(story.told()).endsWith("closed penetration confirmed");
        assertThat(story.last().outlook()).isEqualTo(HealthStatus.HEALTHY);
    }

    @Test
    void anIncidentUnderWayAtTheStartIsSuspectedAndNeverLearned() {
        story.then(600, ABSENT_IDS);

        assertThat(story.told()).containsExactly("opened penetration suspected");
        assertThat(story.last().blindSpots()).contains(BlindSpot.BASELINE);
    }

    @Test
    void aCacheThatAlwaysMissesAThirdIsNoAvalanche() {
        assertThat(story.then(60, new Load(600, 300, 300, 300, 300, 0)).told()).isEmpty();
    }

    @Test
    void aYoungCacheStillSettlingIsNoAvalanche() {
        assertThat(story.then(60, new Load(255, 45, 45, 7, 45, 0)).told()).isEmpty();
    }

    @Test
    void aLullDoesNotSplitAnIncident() {
        story.then(10, STEADY).then(5, ABSENT_IDS).then(3, STEADY).then(5, ABSENT_IDS);

        assertThat(story.told()).containsExactly("opened penetration confirmed");
    }

    @Test
    void losingSightDoesNotCloseAnIncident() {
        story.then(10, STEADY).then(5, ABSENT_IDS).withoutDatabase(60, ABSENT_IDS);

        assertThat(story.told()).containsExactly("opened penetration confirmed");
    }

    @Test
    void oddSecondsOnEitherSideOfASleepAreNoStreak() {
        story.then(10, STEADY)
                .then(1, ABSENT_IDS)
                .sleep(Duration.ofHours(8))
                .then(1, ABSENT_IDS)
                .then(10, STEADY);

        assertThat(story.told()).isEmpty();
    }

    @Test
    void wakingToTenTimesTheTrafficIsNoIncident() {
        story.then(10, STEADY).sleep(Duration.ofHours(8)).then(30, new Load(8800, 180, 180, 180, 180, 0));

        assertThat(story.told()).isEmpty();
    }

    @Test
    void aLostRedisIsAnAvalancheOnlyOnceTheDatabaseShowsIt() {
        story.then(10, STEADY).withoutRedis(10, STEADY);
        assertThat(story.told()).isEmpty();
        assertThat(story.last().outlook()).isEqualTo(HealthStatus.BLIND);
        assertThat(story.last().vitals().get(Signal.HIT_RATE)).isNull();

        story.withoutRedis(2, new Load(0, 0, 0, 0, 900, 0));
        assertThat(story.last().openIncidents()).extracting(Incident::cause).containsExactly(Cause.CACHE_DOWN);
    }

    @Test
    void readsThatNoMissCausedAreOnlyANoteWhileTheDatabaseTakesThem() {
        story.then(10, STEADY).then(6, new Load(880, 18, 18, 18, 400, 0));

        assertThat(story.told()).isEmpty();
        assertThat(story.last().notices()).extracting(Notice::type).containsExactly(Notice.Type.TRAFFIC_SURGE);
    }

    @Test
    void withoutTheDatabaseItNeverSaysHealthy() {
        assertThat(story.withoutDatabase(30, STEADY).last().outlook()).isEqualTo(HealthStatus.PARTIAL);
    }

    @Test
    void theLedgerAddsUpToTheDatabasesReadsAtAnyRatio() {
        Vitals vitals = story.then(10, new Load(880, 18, 18, 18, 54, 0))
                .then(2, new Load(300, 598, 598, 5000, 1794, 0))
                .last()
                .vitals();

        assertThat(vitals.get(Signal.LEDGER_REFILL)).isCloseTo(1740, within(1.0));
        assertThat(Stream.of(Signal.values())
                        .filter(signal -> signal.name().startsWith("LEDGER"))
                        .mapToDouble(vitals::get)
                        .sum())
                .isCloseTo(1794, within(1e-6));
    }
}
