package io.cachetriage.core.activity;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.core.model.observation.DatabaseReading;
import io.cachetriage.core.model.observation.Lifetime;
import io.cachetriage.core.model.observation.Observation;
import io.cachetriage.core.model.observation.QueryClass;
import io.cachetriage.core.model.observation.RedisReading;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class DatabaseDiscountTest {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final List<Activity> WARMUP = Collections.nCopies(200, new Activity.Request("goods:1"));

    private final DatabaseDiscount discount = new DatabaseDiscount();

    @Test
    void aWarmupsRequestsAreTakenOutAtWhatEachReallyCosts() {
        tick(10, List.of(), Map.of("goods", 10, "stock", 10, "orders", 300));

        DatabaseReading during = tick(10, WARMUP, Map.of("goods", 210, "stock", 210, "orders", 300));

        assertThat(during.selects()).isEqualTo(320);
        assertThat(counts(during)).isEqualTo(Map.of("goods", 10L, "stock", 10L, "orders", 300L));
    }

    @Test
    void anIncidentDuringAWarmupStaysInView() {
        tick(10, List.of(), Map.of("goods", 10));

        assertThat(tick(510, WARMUP, Map.of("goods", 710)).selects()).isEqualTo(510);
    }

    @Test
    void ownQueriesAreTakenOutOnceEvenIfTheyShowATickLate() {
        List<Activity> lookups = Collections.nCopies(30, new Activity.Query("lookup", Duration.ofMillis(1), 0));

        assertThat(counts(tick(0, lookups, Map.of("lookup", 25)))).isEmpty();
        assertThat(tick(0, List.of(), Map.of("lookup", 5)).selects()).isZero();
        assertThat(counts(tick(0, List.of(), Map.of("lookup", 7)))).isEqualTo(Map.of("lookup", 7L));
    }

    private DatabaseReading tick(long misses, List<Activity> activities, Map<String, Integer> classes) {
        RedisReading redis = new RedisReading(
                RedisReading.Role.PRIMARY,
                "a",
                false,
                SECOND,
                1_000,
                misses,
                0,
                0,
                0,
                0,
                0,
                0,
                1,
                null,
                new Lifetime(0, 0, 0, 0, 0),
                null,
                null,
                null,
                null);
        List<QueryClass> digests = classes.entrySet().stream()
                .map(load -> new QueryClass(load.getKey(), load.getValue(), 0.1, load.getValue(), null, null, null))
                .toList();
        DatabaseReading database = new DatabaseReading(
                SECOND,
                digests.stream().mapToLong(QueryClass::count).sum(),
                null,
                0,
                0,
                0,
                1,
                100,
                0,
                0,
                null,
                digests,
                null,
                null,
                null);
        return discount.apply(
                        new Observation(
                                Instant.EPOCH,
                                Map.of("redis", redis),
                                Map.of("mysql", database),
                                null,
                                List.of(),
                                List.of()),
                        activities)
                .databases()
                .get("mysql");
    }

    private static Map<String, Long> counts(DatabaseReading reading) {
        return reading.digests().stream().collect(Collectors.toMap(QueryClass::fingerprint, QueryClass::count));
    }
}
