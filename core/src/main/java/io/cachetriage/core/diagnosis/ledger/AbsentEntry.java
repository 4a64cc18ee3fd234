package io.cachetriage.core.diagnosis.ledger;

import java.util.stream.DoubleStream;

/** Extra misses that nothing useful came of, as far as empty results or spot checks show that the row does not exist. */
final class AbsentEntry {
    /** A request may miss twice for one query, as when it also looks for a marker. */
    private static final double LEAST_REACH = 0.4;
    /** Without a baseline, the usual background queries could pass for the misses' own. */
    private static final double LEAST_REACH_UNCOMPARED = 0.7;

    /** How many queries a refill is allowed before the rest count for anything else. */
    private static final double QUERIES_PER_REFILL = 3;

    private AbsentEntry() {}

    static double of(Comparison now, RefillEntry refills, double duplicate) {
        double unanswered = Math.max(0, now.extra(Figure.MISSES) - refills.keys());
        return Math.min(
                unanswered,
                Math.max(
                        fromEmptyResults(now, refills, duplicate, unanswered),
                        fromKeys(now, refills, duplicate, unanswered)));
    }

    private static double fromEmptyResults(Comparison now, RefillEntry refills, double duplicate, double unanswered) {
        double empty = now.extra(Figure.EMPTY);
        if (!now.normal().known()) {
            // A deny list's misses and a legitimately empty query look the same, unless the keys say otherwise.
            boolean matches = DoubleStream.of(unanswered, now.extra(Figure.FRUITLESS_MISSES))
                    .anyMatch(misses -> empty >= LEAST_REACH_UNCOMPARED * misses && empty <= 1.5 * misses);
            return now.second().keys() == null && matches && !refills.surging(now) ? empty : 0;
        }
        // A refill may include a query that is legitimately empty, such as a product's promotions.
        double perRefill = Math.min(2, now.expected(Figure.EMPTY) / Math.max(0.5, now.expectedRefills()));
        // Behind a queue there are always unanswered misses, so they cannot vouch for the empty results.
        double beyondRefills = empty
                - 1.2
                        * Math.max(perRefill, now.strained() || queueing(now, refills, duplicate) ? 1 : 0)
                        * refills.keys();
        if (unanswered < 0.15 * refills.keys()) {
            return 0;
        }
        return beyondRefills >= Math.max(4 * now.noise(Figure.EMPTY), 0.3 * now.expected(Figure.EMPTY))
                ? beyondRefills
                : 0;
    }

    private static double fromKeys(Comparison now, RefillEntry refills, double duplicate, double unanswered) {
        Second second = now.second();
        DatabaseSide database = second.database();
        boolean emptyExact = database != null && database.emptyExact();
        // A marker under a key of its own leaves the looked-up key unfilled too, so the two are not added.
        double failed =
                Math.max(now.extraMarkers(), queueing(now, refills, duplicate) ? 0 : now.extra(Figure.UNFILLED));
        if (second.keys() == null) {
            // With neither keys nor empty results, misses that reach the database and store nothing are all there is.
            boolean lastResort =
                    second.databaseSeen() && !emptyExact && now.normal().known();
            failed = lastResort && !refills.surging(now) && !queueing(now, refills, duplicate)
                    ? unanswered - duplicate
                    : 0;
        }
        if (!second.databaseSeen()) {
            return failed;
        }
        boolean markerMayAnswer = !now.normal().known()
                && second.notableKeys().stream().anyMatch(key -> key.absent() && key.misses() >= 5);
        double least = (markerMayAnswer ? LEAST_REACH_UNCOMPARED : LEAST_REACH) * failed;
        double reached = now.extraForTraffic(Figure.EMPTY);
        double extraSelects = now.extraForTraffic(Figure.SELECTS);
        boolean emptyUnknown = !second.has(Figure.EMPTY)
                && second.keys() != null
                && now.normal().known();
        if (now.strained() && (emptyUnknown || reached >= 0.6 * extraSelects)) {
            // A saturated database gets through only some of the lookups.
            return Math.min(failed, emptyUnknown ? extraSelects : reached);
        }
        // An aggregate sends a row for an absent id, and digests undercount.
        boolean emptiesMayHide = !emptyExact || (now.normal().known() && !now.strained() && !refills.surging(now));
        if (reached < least && emptiesMayHide) {
            reached = extraSelects - refills.queries() * (refills.surging(now) ? QUERIES_PER_REFILL : 1);
        }
        return reached >= least ? Math.max(0, Math.min(failed, reached)) : 0;
    }

    /** While rebuilds wait in a queue, in the database or the application, keys are missing whose rows do exist. */
    private static boolean queueing(Comparison now, RefillEntry refills, double duplicate) {
        return now.waitingForLocks()
                || (now.refillsAreSlow() && refills.surging(now))
                || (now.strained()
                        && (refills.surging(now)
                                || (duplicate >= 5 && now.second().keys() == null)));
    }
}
