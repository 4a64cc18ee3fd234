package io.cachetriage.core.diagnosis.ledger;

import io.cachetriage.core.model.observation.KeyActivity;
import java.util.stream.Stream;

/** Rebuilds of a value that was already being rebuilt, from whichever source shows most of them. */
final class DuplicateEntry {
    /** With this much sampled, the sample would have shown a stampede. */
    private static final double FULL_COVERAGE = 0.8;

    private static final int FEWEST_IDENTICAL = 4;

    private DuplicateEntry() {}

    static double of(Comparison now, double earlierFruitless) {
        return Math.max(
                now.extra(Figure.SAMPLED_DUPLICATES),
                Math.max(fromCounters(now, earlierFruitless), fromStatements(now)));
    }

    /** Each duplicate overwrites a key. So does a caller's vain try for a mutex, which only the database tells apart. */
    private static double fromCounters(Comparison now, double earlierFruitless) {
        // A warm-up job overwrites too, but nobody had missed its keys.
        double missed = earlierFruitless + now.extra(Figure.FRUITLESS_MISSES) + 2 * now.noise(Figure.FRUITLESS_MISSES);
        // Fewer new counters or logins also mean more stores for each new key, but no more stores.
        double stored = now.extra(Figure.STORES) + now.noise(Figure.STORES) / 2;
        double overwrites = Math.min(Math.min(now.extra(Figure.OVERWRITES), stored), missed);
        if (overwrites < 0.5 * now.extra(Figure.OVERWRITES)) {
            return 0;
        }
        boolean needed = now.second().coverage() < FULL_COVERAGE && now.second().databaseSeen();
        return needed && now.normal().known() && overwrites >= 3 * now.noise(Figure.OVERWRITES) ? overwrites : 0;
    }

    /** Identical reports have no misses behind them, and lookups of one dead link find nothing. */
    private static double fromStatements(Comparison now) {
        DatabaseSide database = now.second().database();
        int identical = database == null ? 0 : database.largestIdenticalGroup();
        boolean missed = Stream.of(Figure.FRUITLESS_MISSES, Figure.UNANSWERED_MISSES)
                .anyMatch(misses -> now.extra(misses) >= Math.max(0.6 * identical, 3 * now.noise(misses)));
        long onDeadLinks = now.second().notableKeys().stream()
                .filter(KeyActivity::absent)
                .mapToLong(KeyActivity::misses)
                .sum();
        boolean findsNothing =
                (now.second().keys() == null ? now.extra(Figure.EMPTY) : (double) onDeadLinks) >= identical;
        boolean comparable = now.normal().known() && !now.waitingForLocks();
        return identical >= FEWEST_IDENTICAL && missed && comparable && !findsNothing ? identical - 1 : 0;
    }
}
