package io.cachetriage.core.diagnosis.ledger;

import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.observation.Source;

/** Extra database reads while reads have left Redis, and with no misses to explain them. */
final class BypassEntry {
    private static final double FEWEST_READS_UNCOMPARED = 50;

    private BypassEntry() {}

    static double of(Comparison now) {
        Second second = now.second();
        boolean cacheLost = second.failing(Source.REDIS);
        // A node that merely gave no reading this once has lost no reads.
        if ((second.cache() == null || second.partOfCache()) && !cacheLost && !second.nodesUnknown()) {
            return 0;
        }
        if (!now.normal().sawCalm()) {
            return withoutBaseline(second);
        }
        double usualReads = now.normal().lately(Figure.READS);
        double lostReads = usualReads - second.get(Figure.READS);
        double extraSelects = now.extra(Figure.SELECTS);
        // One shard of many takes less with it than a whole cache does.
        double ofLostNodes = second.cache() == null ? 0 : now.readsOfLostNodes();
        double least = Math.min(0.25 * usualReads, ofLostNodes >= Baseline.IDLE_READS ? 0.5 * ofLostNodes : usualReads);
        if (usualReads < Baseline.IDLE_READS || lostReads < least || now.extra(Figure.MISSES) > 0.15 * extraSelects) {
            return 0;
        }
        // A saturated database takes only a part of what Redis lost.
        return extraSelects >= 0.3 * lostReads || lostReads >= 0.9 * usualReads ? extraSelects : 0;
    }

    /** A Redis that has been read before is silent or gone, and the database is far busier than it has been. */
    private static double withoutBaseline(Second second) {
        CacheSide cache = second.cache();
        DatabaseSide database = second.database();
        if (database == null || database.lifetimeSelects() == null) {
            return 0;
        }
        boolean abandoned = cache == null
                ? second.failing(Source.REDIS, Problem.REFUSED) || second.failing(Source.REDIS, Problem.TIMED_OUT)
                : cache.lifetime().hits() > 0 && second.get(Figure.READS) < Baseline.IDLE_READS;
        double selects = second.get(Figure.SELECTS);
        return abandoned && selects >= Math.max(FEWEST_READS_UNCOMPARED, 1.5 * database.lifetimeSelects())
                ? selects
                : 0;
    }
}
