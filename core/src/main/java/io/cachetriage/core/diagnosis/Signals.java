package io.cachetriage.core.diagnosis;

import io.cachetriage.core.diagnosis.ledger.CacheSide;
import io.cachetriage.core.diagnosis.ledger.ClassLoad;
import io.cachetriage.core.diagnosis.ledger.DatabaseSide;
import io.cachetriage.core.diagnosis.ledger.Figure;
import io.cachetriage.core.diagnosis.ledger.KeySide;
import io.cachetriage.core.diagnosis.ledger.Ledger;
import io.cachetriage.core.diagnosis.ledger.Normal;
import io.cachetriage.core.diagnosis.ledger.Second;
import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.core.diagnosis.metrics.Vitals;
import io.cachetriage.core.model.observation.KeyActivity;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Derives the charted signals from a second and its ledger. */
final class Signals {
    private static final int FEWEST_MISSES = 5;

    private Signals() {}

    /** All but the ledger's. */
    static Map<Signal, Double> measured(Second second) {
        Map<Signal, Double> values = new EnumMap<>(Signal.class);
        for (Signal signal : Signal.values()) {
            Double value = measured(signal, second);
            if (value != null) {
                values.put(signal, value);
            }
        }
        return values;
    }

    static Vitals of(Ledger ledger) {
        Map<Signal, Double> values = measured(ledger.second());
        if (ledger.second().has(ledger.total())) {
            double reads = ledger.readsPerEntry();
            values.put(Signal.LEDGER_NORMAL, ledger.second().get(ledger.total()) - ledger.excess());
            values.put(Signal.LEDGER_ABSENT, ledger.absent() * reads);
            values.put(Signal.LEDGER_DUPLICATE, ledger.duplicate() * reads);
            values.put(Signal.LEDGER_REFILL, ledger.refill() * reads);
            values.put(Signal.LEDGER_BYPASS, ledger.bypass() * reads);
            values.put(Signal.LEDGER_LEFT_OVER, ledger.leftOver());
        }
        return new Vitals(values);
    }

    /** Null without normal traffic. The ledger's extra entries are normally nothing. */
    static @Nullable Double usual(Signal signal, Normal normal) {
        return signal.name().startsWith("LEDGER") && normal.known()
                ? Double.valueOf(0)
                : normal.usual(second -> measured(signal, second));
    }

    private static @Nullable Double measured(Signal signal, Second second) {
        Map<Figure, Double> figures = second.figures();
        Optional<CacheSide> cache = Optional.ofNullable(second.cache());
        Optional<KeySide> keys = Optional.ofNullable(second.keys());
        Optional<DatabaseSide> database = Optional.ofNullable(second.database());
        return switch (signal) {
            case HIT_RATE -> second.get(Figure.READS) > 0 ? second.get(Figure.HITS) / second.get(Figure.READS) : null;
            case CACHE_READS -> figures.get(Figure.READS);
            case CACHE_MISSES -> figures.get(Figure.MISSES);
            case EXPIRED -> figures.get(Figure.EXPIRED);
            case EVICTED -> figures.get(Figure.EVICTED);
            case REDIS_KEYS -> cache.map(side -> (double) side.keys()).orElse(null);
            case REDIS_MEMORY -> cache.map(side -> (double) side.usedMemory()).orElse(null);
            case REDIS_MEMORY_SHARE -> cache.map(CacheSide::memoryShare).orElse(null);
            case REDIS_CLIENT_SHARE -> cache.map(CacheSide::clientShare).orElse(null);
            case TOP_KEY_SHARE ->
                keys.map(side -> most(side, KeyActivity::reads) / side.sampledReads())
                        .orElse(null);
            case MISS_CONCENTRATION ->
                keys.map(side -> missConcentration(side, second)).orElse(null);
            case SAMPLING_COVERAGE -> keys.map(KeySide::coverage).orElse(null);
            case DB_READS -> figures.get(Figure.SELECTS);
            case DB_EMPTY_READS -> figures.get(Figure.EMPTY);
            case DB_THREADS -> figures.get(Figure.THREADS);
            case DB_LOCK_WAITS -> figures.get(Figure.LOCK_WAITS);
            case DB_CONNECTION_SHARE ->
                database.map(DatabaseSide::connectionShare).orElse(null);
            case DB_SLOW_QUERIES -> database.map(DatabaseSide::slowQueries).orElse(null);
            case DB_LATENCY ->
                database.filter(DatabaseSide::classesComplete)
                        .map(Signals::latency)
                        .orElse(null);
            case LEDGER_NORMAL, LEDGER_ABSENT, LEDGER_DUPLICATE, LEDGER_REFILL, LEDGER_BYPASS, LEDGER_LEFT_OVER -> null;
            case USER_THROUGHPUT, USER_P95, USER_ERRORS -> null;
        };
    }

    private static double missConcentration(KeySide keys, Second second) {
        double sampledMisses = Math.max(FEWEST_MISSES, second.get(Figure.MISSES) * keys.coverage());
        return Math.min(1, Math.max(0, most(keys, KeyActivity::misses) - 1) / sampledMisses);
    }

    private static double most(KeySide keys, ToLongFunction<KeyActivity> figure) {
        return (double) keys.keys().stream().mapToLong(figure).max().orElse(0);
    }

    private static @Nullable Double latency(DatabaseSide database) {
        double count = database.classes().values().stream()
                .mapToDouble(ClassLoad::count)
                .sum();
        return count == 0
                ? null
                : database.classes().values().stream()
                                .mapToDouble(ClassLoad::busy)
                                .sum()
                        / count;
    }
}
