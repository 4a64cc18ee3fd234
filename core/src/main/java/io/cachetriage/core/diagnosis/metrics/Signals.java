package io.cachetriage.core.diagnosis.metrics;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Derives the charted signals from a tick. Those of the ledger and of a load tool come from elsewhere. */
public final class Signals {
    /** Fewer sampled reads than this would make any key among them look hot. */
    private static final int FEWEST_READS = 10;

    private static final int FEWEST_MISSES = 5;

    private Signals() {}

    public static Map<Signal, Double> of(TickMetrics tick) {
        Map<Signal, Double> values = new EnumMap<>(Signal.class);
        for (Signal signal : Signal.values()) {
            Double value = of(signal, tick);
            if (value != null) {
                values.put(signal, value);
            }
        }
        return values;
    }

    public static @Nullable Double of(Signal signal, TickMetrics tick) {
        Optional<RedisMetrics> redis = Optional.ofNullable(tick.redis());
        Optional<SampleMetrics> sample = Optional.ofNullable(tick.sample());
        Optional<DatabaseMetrics> database = Optional.ofNullable(tick.database());
        Function<Figure, @Nullable Double> figures = figure -> tick.values().get(figure.ofServer());
        return switch (signal) {
            case HIT_RATE -> tick.get(Figure.READS) > 0 ? tick.get(Figure.HITS) / tick.get(Figure.READS) : null;
            case CACHE_READS -> figures.apply(Figure.READS);
            case CACHE_MISSES -> figures.apply(Figure.MISSES);
            case EXPIRED -> figures.apply(Figure.EXPIRED);
            case EVICTED -> figures.apply(Figure.EVICTED);
            case REDIS_KEYS -> redis.map(side -> (double) side.keys()).orElse(null);
            case REDIS_MEMORY -> redis.map(side -> (double) side.usedMemory()).orElse(null);
            case REDIS_MEMORY_SHARE -> redis.map(RedisMetrics::memoryShare).orElse(null);
            case REDIS_CLIENT_SHARE -> redis.map(RedisMetrics::clientShare).orElse(null);
            case REDIS_CPU_SHARE -> figures.apply(Figure.CPU_SHARE);
            case REDIS_BLOCKED_SHARE ->
                tick.has(Figure.BLOCKED_SHARE) ? Math.min(1, tick.get(Figure.BLOCKED_SHARE)) : null;
            case TOP_KEY_SHARE -> topKeyShare(PooledSample.of(tick));
            case MISS_CONCENTRATION -> missConcentration(PooledSample.of(tick));
            case SAMPLING_COVERAGE -> sample.map(SampleMetrics::coverage).orElse(null);
            case DB_READS -> figures.apply(Figure.SELECTS);
            case DB_EMPTY_READS -> figures.apply(Figure.EMPTY);
            case DB_THREADS -> figures.apply(Figure.THREADS);
            case DB_LOCK_WAITS -> figures.apply(Figure.LOCK_WAITS);
            case DB_CONNECTION_SHARE ->
                database.map(DatabaseMetrics::connectionShare).orElse(null);
            case DB_SLOW_QUERIES -> database.map(DatabaseMetrics::slowQueries).orElse(null);
            case DB_LATENCY -> tick.has(Figure.QUERY_COUNT) ? latency(tick) : null;
            case LEDGER_NORMAL, LEDGER_ABSENT, LEDGER_DUPLICATE, LEDGER_REFILL, LEDGER_BYPASS, LEDGER_LEFT_OVER -> null;
            case USER_THROUGHPUT, USER_P95, USER_ERRORS -> null;
        };
    }

    /** The vitals, with the top key's figures taken from the pool in place of one tick. */
    public static Vitals withTopKey(Vitals vitals, @Nullable PooledSample pool) {
        Map<Signal, Double> values = new HashMap<>(vitals.values());
        values.compute(Signal.TOP_KEY_SHARE, (signal, ofTick) -> pool == null ? null : topKeyShare(pool));
        values.compute(Signal.MISS_CONCENTRATION, (signal, ofTick) -> pool == null ? null : missConcentration(pool));
        return new Vitals(values);
    }

    private static @Nullable Double topKeyShare(PooledSample pool) {
        return pool.sampledReads() < FEWEST_READS ? null : most(pool, PooledSample.Counts::reads) / pool.sampledReads();
    }

    private static @Nullable Double missConcentration(PooledSample pool) {
        double repeats = Math.max(0, most(pool, PooledSample.Counts::misses) - 1);
        return pool.sampledReads() < FEWEST_READS
                ? null
                : Math.min(1, repeats / Math.max(FEWEST_MISSES, pool.sampledMisses()));
    }

    private static double most(PooledSample pool, ToDoubleFunction<PooledSample.Counts> figure) {
        return pool.keys().values().stream().mapToDouble(figure).max().orElse(0);
    }

    private static @Nullable Double latency(TickMetrics tick) {
        double count = ofAllClasses(tick, Figure.QUERY_COUNT);
        return count == 0 ? null : ofAllClasses(tick, Figure.QUERY_SECONDS) / count;
    }

    private static double ofAllClasses(TickMetrics tick, Figure figure) {
        return tick.classes().keySet().stream()
                .mapToDouble(name -> tick.get(figure.of(name)))
                .sum();
    }
}
