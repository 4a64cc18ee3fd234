package io.cachetriage.core.diagnosis.ledger;

import org.jspecify.annotations.Nullable;

/**
 * One second's extra reads, by what they were for. Each entry needs both sides to agree where both are seen: a miss that
 * never reaches the database is no incident, and neither is a query that no miss caused.
 *
 * @param absent lookups of rows that do not exist
 * @param duplicate rebuilds of a value that another caller was already rebuilding
 * @param refill rebuilds of distinct keys
 * @param keysRefilled the keys that those refills stored; more than {@code refill} when one query fills an MGET
 * @param bypass reads that no longer pass through Redis
 */
public record Ledger(
        Comparison comparison, double absent, double duplicate, double refill, double keysRefilled, double bypass) {

    private static final double MOST_QUERIES_PER_MISS = 6;

    /** The previous second matters because a rebuild's miss and its store may lie on either side of a tick. */
    public static Ledger of(Comparison comparison, @Nullable Ledger previous) {
        double duplicate = DuplicateEntry.of(
                comparison, previous == null ? 0 : previous.comparison().extra(Figure.FRUITLESS_MISSES));
        RefillEntry refills = RefillEntry.of(comparison, duplicate);
        double bypass = BypassEntry.of(comparison);
        // Requests that skip the cache bring their usual empty queries along.
        double absent = bypass > 0 ? 0 : AbsentEntry.of(comparison, refills, duplicate);
        return new Ledger(comparison, absent, duplicate, refills.queries(), refills.keys(), bypass);
    }

    public Second second() {
        return comparison.second();
    }

    /** The load that is split up: database reads, or misses where the database is out of sight. */
    public Figure total() {
        return second().databaseSeen() ? Figure.SELECTS : Figure.MISSES;
    }

    /** How many of the total's reads one entry stands for. Learned from the excess itself, not assumed to be one. */
    public double readsPerEntry() {
        double entries = absent + duplicate + refill + bypass;
        double most = second().databaseSeen() && bypass == 0 ? MOST_QUERIES_PER_MISS : 1;
        return entries == 0 ? 0 : Math.min(most, excess() / entries);
    }

    public double leftOver() {
        return Math.max(0, excess() - readsPerEntry() * (absent + duplicate + refill + bypass));
    }

    /** The total's reads beyond normal. Without a baseline, only what the entries account for is known to be extra. */
    public double excess() {
        double entries = Math.min(second().get(total()), absent + duplicate + refill + bypass);
        if (!comparison.normal().known()) {
            return entries;
        }
        return Math.max(comparison.extra(total()), Math.min(entries, comparison.extraForTraffic(total())));
    }
}
