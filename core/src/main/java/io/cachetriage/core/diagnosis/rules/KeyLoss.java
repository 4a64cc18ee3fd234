package io.cachetriage.core.diagnosis.rules;

import io.cachetriage.core.diagnosis.ledger.CacheEntry;
import io.cachetriage.core.diagnosis.ledger.Ledger;
import io.cachetriage.core.diagnosis.metrics.Figure;
import io.cachetriage.core.diagnosis.metrics.Thresholds;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * How one cache lost keys in the last ticks, which gives an avalanche its origin and its cause.
 *
 * @param keys all that went beyond the usual
 * @param bulk those that went together, and not by ordinary edits or to make room for the cache's own new keys
 * @param shrank whether it was seen without many of them, rather than with each replaced as it went
 * @param emptied whether Redis was flushed or restarted
 * @param ticks since it began to shrink, that one included; 0 if it did not
 */
record KeyLoss(double keys, double bulk, boolean shrank, boolean emptied, int ticks, Cause cause) {

    static KeyLoss of(String cache, RecentLedgers recent) {
        List<Ledger> ticks = recent.last(Thresholds.LOOK_BACK_TICKS).toList();
        double keys = 0;
        double bulk = 0;
        double shrinkage = 0;
        int since = 0;
        Map<Cause, Double> causes = new EnumMap<>(Cause.class);
        for (int i = 0; i < ticks.size(); i++) {
            Ledger ledger = ticks.get(i);
            // Where tracking was off for a part of the tick, it may have missed a loss that the server counted.
            boolean trackedWhole =
                    ledger.tracked() && ledger.tick().coverage(Figure.KEYS_GONE) >= Thresholds.NEARLY_ALL;
            CacheEntry entry = ledger.entry(cache)
                    .filter(own -> trackedWhole || own.gone() >= Thresholds.BULK_LOSS_KEYS)
                    .orElse(trackedWhole ? null : ledger.server());
            if (entry == null) {
                continue;
            }
            boolean hashEmptied = ledger.tick().changedFamilies().stream()
                    .anyMatch(family -> family.emptied() && family.pattern().equals(cache));
            double lost =
                    hashEmptied ? Double.MAX_VALUE / Thresholds.LOOK_BACK_TICKS : entry.shrinkage() + entry.replaced();
            double went = hashEmptied
                    ? 1
                    : entry.metrics().isServer() ? ledger.removedKeys() : entry.gone() + entry.replaced();
            Cause cause = hashEmptied ? causeOfOneKey(ledger) : cause(went, ledger);
            // One edit may hide among the database's other writes.
            double edits = cause != Cause.INVALIDATED
                    ? 0
                    : Math.max(
                            Thresholds.MISSES_PER_WRITE,
                            ledger.missesOfEdits()
                                    + (i + 1 < ticks.size() ? ticks.get(i + 1).missesOfEdits() : 0));
            if (lost >= Thresholds.BULK_LOSS_KEYS / 2
                    && (lost > edits || recent.newest().suffers())) {
                bulk += lost;
                shrinkage += hashEmptied ? lost : entry.shrinkage();
                since = hashEmptied || entry.shrinkage() >= Thresholds.BULK_LOSS_KEYS ? i + 1 : since;
            }
            keys += hashEmptied ? lost : went;
            if (went > 0) {
                causes.merge(cause, hashEmptied ? lost : went, Double::sum);
            }
        }
        boolean emptied = ticks.stream().anyMatch(KeyLoss::emptied);
        Cause cause = causes.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(Cause.UNKNOWN);
        return new KeyLoss(
                keys,
                bulk,
                emptied || shrinkage >= Thresholds.BULK_LOSS_KEYS,
                emptied,
                since,
                emptied ? Cause.COLD_START : cause);
    }

    /** Whether it is the origin of so many refills. */
    boolean explains(double refills) {
        return emptied || bulk >= Math.max(Thresholds.BULK_LOSS_KEYS, Thresholds.MOST * Thresholds.MOST * refills);
    }

    boolean isBulk() {
        return explains(0);
    }

    Cause causeOf(double refills) {
        return emptied || keys >= Thresholds.MOST * Thresholds.MOST * refills ? cause : Cause.UNKNOWN;
    }

    /** Whichever of the server's counters rose by the nearest number. Tracking does not say why a key went. */
    private static Cause cause(double keys, Ledger ledger) {
        Map<Figure, Cause> causes = new EnumMap<>(Map.of(
                Figure.EXPIRED, Cause.MASS_EXPIRY, Figure.EVICTED, Cause.EVICTION, Figure.DELETED, Cause.INVALIDATED));
        ToDoubleFunction<Figure> rise =
                figure -> ledger.comparison().excess(figure).noticed();
        return causes.keySet().stream()
                .filter(figure -> rise.applyAsDouble(figure) >= Thresholds.MOST * Thresholds.MOST * keys)
                .min(Comparator.comparingDouble(figure -> Math.abs(Math.log(rise.applyAsDouble(figure) / keys))))
                .map(causes::get)
                // One command may delete many keys, and refills hide them in the count of keys.
                .orElse(ledger.tick().get(Figure.DELETES) > 0 ? Cause.INVALIDATED : Cause.UNKNOWN);
    }

    private static Cause causeOfOneKey(Ledger ledger) {
        if (ledger.tick().get(Figure.DELETES) > 0) {
            return Cause.INVALIDATED;
        }
        return ledger.tick().get(Figure.EVICTED) == 0 ? Cause.MASS_EXPIRY : Cause.UNKNOWN;
    }

    private static boolean emptied(Ledger ledger) {
        return ledger.tick().emptied();
    }
}
