package io.cachetriage.core.diagnosis.ledger;

/**
 * Extra misses that ended in a new key with a real value.
 *
 * @param keys as Redis shows them
 * @param queries no more than the database's extra reads that found a row
 */
record RefillEntry(double keys, double queries) {
    /** A burst must span both the read and the store to see a refill. */
    private static final double TRUSTED_COVERAGE = 0.6;

    static RefillEntry of(Comparison now, double duplicate) {
        Second second = now.second();
        double stored = Math.min(now.extra(Figure.MISSES), now.extra(Figure.CREATED));
        if (second.has(Figure.STORES) && second.has(Figure.SAMPLED_REFILLS) && second.coverage() >= TRUSTED_COVERAGE) {
            // New keys that nobody had missed, such as logins, are no refills.
            stored = Math.min(stored, 2 * second.get(Figure.SAMPLED_REFILLS) + now.extra(Figure.MARKERS));
        }
        double keys = Math.max(0, stored - now.extraMarkers());
        if (!second.databaseSeen()) {
            return new RefillEntry(keys, keys);
        }
        double queries = Math.min(keys, now.extraForTraffic(Figure.NON_EMPTY));
        // Keys stored for reads that found nothing are null markers, whatever they look like.
        boolean mostlyEmpty = now.extra(Figure.EMPTY) >= 0.5 * keys;
        double found = Math.min(queries, Math.max(0, now.extraForTraffic(Figure.NON_EMPTY) - 2 * duplicate));
        return mostlyEmpty ? new RefillEntry(found, found) : new RefillEntry(keys, queries);
    }

    boolean surging(Comparison now) {
        return keys >= Math.max(10, now.expectedRefills())
                && keys >= 0.02 * now.second().get(Figure.READS);
    }
}
