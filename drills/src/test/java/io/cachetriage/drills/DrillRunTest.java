package io.cachetriage.drills;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class DrillRunTest {
    @Test
    void aMassExpiryHasHappenedWhenTheStrikeReturns() throws SQLException {
        Drill drill = Catalogue.named("mass-expiry").orElseThrow();
        try (DrillRun run = DrillRun.prepare(drill, 1, 3_000)) {
            String featured = run.keysOf(drill.truth().iterator().next()).get(0);
            assertThat(run.redis().commands().ttl(featured)).isGreaterThan(3_600);
            Counters before = Counters.overNextReads(200, run.redis(), run.database());

            Instant moment = run.strike();

            assertThat(moment).isBeforeOrEqualTo(Instant.now().plusMillis(1));
            assertThat(before.perRead("keyspace_hits")).isGreaterThan(0.85);
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> Counters.read(run.redis(), run.database()).get("expired_keys")
                            > run.workload().goods().count() / 2);
        }
    }
}
