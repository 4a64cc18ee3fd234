package io.cachetriage.core.watch;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.core.diagnosis.Diagnoser;
import io.cachetriage.core.incident.Kind;
import io.cachetriage.core.observation.Lifetime;
import io.cachetriage.core.observation.Observation;
import io.cachetriage.core.observation.RedisReading;
import io.cachetriage.core.target.AlertSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest {
    @ParameterizedTest
    @CsvSource({"AVALANCHE, 0, MATCHED", "AVALANCHE, 20, MATCHED", "AVALANCHE, 60, PASSED", "PENETRATION, 0, PASSED"})
    void anIncidentCountsIfItsKindIsListedAndItOutlastsTheGrace(Kind failOn, int graceSeconds, Gate.Result result) {
        Gate gate = new Gate(Set.of(failOn), Duration.ofSeconds(graceSeconds));
        Diagnoser diagnoser = new Diagnoser(AlertSettings.DEFAULT);
        for (int second = 1; second <= 90; second++) {
            // A cold start: half the reads miss for 30 seconds.
            long misses = second <= 30 ? 500 : 10;
            RedisReading redis = new RedisReading(
                    RedisReading.Role.PRIMARY,
                    "run",
                    false,
                    Duration.ofSeconds(1),
                    1000 - misses,
                    misses,
                    0,
                    0,
                    misses,
                    50_000,
                    1,
                    0,
                    1,
                    null,
                    new Lifetime(1, 1, 0, 0, 0),
                    null,
                    null);
            Observation observation =
                    new Observation(Instant.ofEpochSecond(second), Map.of("r:1", redis), Map.of(), null, List.of());
            gate.observed(observation, diagnoser.next(observation));
        }

        assertThat(gate.result()).isEqualTo(result);
    }

    @Test
    void aRunThatSawNothingDoesNotPass() {
        assertThat(new Gate(Set.of(), Duration.ZERO).result()).isEqualTo(Gate.Result.BLIND);
    }
}
