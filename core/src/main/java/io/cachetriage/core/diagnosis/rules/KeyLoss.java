package io.cachetriage.core.diagnosis.rules;

import io.cachetriage.core.diagnosis.ledger.CacheSide;
import io.cachetriage.core.diagnosis.ledger.Comparison;
import io.cachetriage.core.diagnosis.ledger.Figure;
import io.cachetriage.core.diagnosis.ledger.Ledger;
import io.cachetriage.core.diagnosis.ledger.PatternLoad;
import io.cachetriage.core.diagnosis.ledger.Second;
import io.cachetriage.core.model.observation.Lifetime;
import java.util.Map;
import java.util.Objects;

/** How keys left Redis in the last seconds, which gives an avalanche its cause. */
record KeyLoss(Recent recent) {
    private static final double FEWEST_KEYS = 30;
    /** A cache that holds no more than it gains in this time is nearly empty. */
    private static final double NEARLY_EMPTY_SECONDS = 30;

    private static final double SUDDEN_SHARE = 0.02;
    private static final double MASSIVE_SHARE = 0.15;
    /** In a larger keyspace, most keys are other data or are never read, and a share of it would be out of reach. */
    private static final double ENOUGH_KEYS = 20_000;

    /** Whether many keys went at once. By itself that is harmless: nobody may want them. */
    boolean sudden() {
        return reaches(SUDDEN_SHARE);
    }

    /** Whether so much went that a pile of unanswered misses needs no other explanation. */
    boolean massive() {
        return reaches(MASSIVE_SHARE);
    }

    private boolean reaches(double share) {
        long keys = recent.ledgers().stream()
                .map(ledger -> ledger.second().cache())
                .filter(Objects::nonNull)
                .mapToLong(CacheSide::keys)
                .max()
                .orElse(0);
        double lost = Math.max(lost(Figure.EXPIRED), lost(Figure.EVICTED));
        return emptied()
                || lost >= Math.max(FEWEST_KEYS, Math.min(share * (double) keys, share * ENOUGH_KEYS))
                || newPrefix();
    }

    boolean emptied() {
        return recent.ledgers().stream().anyMatch(KeyLoss::emptied);
    }

    /** @param seconds how long the refills have been going on */
    Cause cause(int seconds) {
        if (emptied() || recent.ledgers().stream().anyMatch(KeyLoss::mostKeysWereDeleted)) {
            return Cause.COLD_START;
        }
        if (newPrefix()) {
            return Cause.KEY_CHANGE;
        }
        double explains = 0.3 * recent.sum(seconds, Ledger::keysRefilled);
        double evicted = lost(Figure.EVICTED);
        double expired = lost(Figure.EXPIRED);
        if (Math.max(evicted, expired) >= explains) {
            return evicted > expired ? Cause.EVICTION : Cause.MASS_EXPIRY;
        }

        return recent.now().normal().known() ? Cause.UNKNOWN : earlierCause();
    }

    /** The keys went before the watch began. A nearly empty cache's totals may still leave only one way for that. */
    private Cause earlierCause() {
        CacheSide cache = recent.second().cache();
        if (cache == null
                || cache.keys() > NEARLY_EMPTY_SECONDS * recent.second().get(Figure.KEY_GROWTH)) {
            return Cause.UNKNOWN;
        }
        Lifetime life = cache.lifetime();
        if (life.expired() + life.evicted() < cache.keys()) {
            return Cause.COLD_START;
        }
        return life.flushes() == 0 && life.evicted() == 0 ? Cause.MASS_EXPIRY : Cause.UNKNOWN;
    }

    /**
     * With no baseline, many refills may be this cache's habit. They are not if it is filling up, thrashing, or missing
     * twice as often as it has over its life.
     */
    static boolean showsWithoutBaseline(Ledger ledger) {
        Second second = ledger.second();
        Double habit = second.cache() == null ? null : second.cache().lifetime().missShare();
        double reads = Math.max(1, second.get(Figure.READS));
        return emptied(ledger)
                || second.get(Figure.KEY_GROWTH) >= 0.75 * ledger.keysRefilled()
                || second.get(Figure.KEY_GROWTH) <= -2 * ledger.keysRefilled()
                || (second.get(Figure.EVICTED) >= 0.5 * ledger.keysRefilled() && ledger.keysRefilled() >= 0.25 * reads)
                || (habit != null && second.get(Figure.MISSES) / reads >= 2 * habit);
    }

    boolean showedLatelyWithoutBaseline() {
        return recent.ledgers().stream().anyMatch(KeyLoss::showsWithoutBaseline);
    }

    /** Only seconds well above the usual count, so that noise does not add up to a loss. */
    private double lost(Figure figure) {
        return recent.sum(Recent.SECONDS, ledger -> {
            Comparison then = ledger.comparison();
            // With no baseline, what is merely being replaced as it goes is the cache's turnover.
            double extra = then.extra(figure)
                    - (then.normal().known() || figure == Figure.EVICTED
                            ? 0
                            : ledger.second().get(Figure.CREATED));
            return extra >= Math.max(then.expected(figure), 4 * then.noise(figure)) ? extra : 0;
        });
    }

    /** Most extra refills go to patterns that were not read before, while reads have left those that were. */
    private boolean newPrefix() {
        Map<String, Double> usualReads = recent.now().normal().usualPatterns(PatternLoad::reads);
        if (usualReads.isEmpty()) {
            return false;
        }
        Map<String, PatternLoad> patterns = recent.second().patterns();
        double readsOfNew = 0;
        double refillsOfNew = 0;
        for (Map.Entry<String, PatternLoad> pattern : patterns.entrySet()) {
            if (usualReads.getOrDefault(pattern.getKey(), 0.0)
                    < 0.1 * pattern.getValue().reads()) {
                readsOfNew += pattern.getValue().reads();
                refillsOfNew += pattern.getValue().refills();
            }
        }
        double readsThatLeft = usualReads.entrySet().stream()
                .mapToDouble(usual -> {
                    PatternLoad load = patterns.get(usual.getKey());
                    return Math.max(0, usual.getValue() - (load == null ? 0 : load.reads()));
                })
                .sum();
        return refillsOfNew >= Math.max(5, 0.5 * recent.now().extra(Figure.SAMPLED_REFILLS))
                && readsThatLeft >= 0.3 * readsOfNew;
    }

    private static boolean emptied(Ledger ledger) {
        return ledger.second().cache() != null && ledger.second().cache().emptied();
    }

    private static boolean mostKeysWereDeleted(Ledger ledger) {
        Second second = ledger.second();
        CacheSide cache = second.cache();
        double deleted = -second.get(Figure.KEY_GROWTH) - second.get(Figure.EXPIRED) - second.get(Figure.EVICTED);
        return cache != null && deleted > Math.max(FEWEST_KEYS, (double) cache.keys());
    }
}
