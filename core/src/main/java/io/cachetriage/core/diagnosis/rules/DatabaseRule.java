package io.cachetriage.core.diagnosis.rules;

import io.cachetriage.core.diagnosis.baseline.Normal;
import io.cachetriage.core.diagnosis.ledger.Comparison;
import io.cachetriage.core.diagnosis.ledger.DatabaseCost;
import io.cachetriage.core.diagnosis.ledger.Ledger;
import io.cachetriage.core.diagnosis.metrics.DatabaseMetrics;
import io.cachetriage.core.diagnosis.metrics.Estimate;
import io.cachetriage.core.diagnosis.metrics.Figure;
import io.cachetriage.core.diagnosis.metrics.Thresholds;
import io.cachetriage.core.diagnosis.metrics.TickMetrics;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.observation.Source;
import java.util.List;

/**
 * The database struggles, and no cache's misses are why. More statements at their usual speed are only more traffic. Where
 * its reads have doubled with nothing to account for them, the kind is unexplained.
 */
public final class DatabaseRule implements Rule {

    @Override
    public Kind kind() {
        return Kind.DATABASE;
    }

    @Override
    public RuleResult evaluate(RecentLedgers recent) {
        // No miss takes a lock, so this needs no other evidence.
        int locked = recent.streak(Ledger::waitsForLocks);
        if (locked >= Thresholds.CONFIRMING_TICKS) {
            return RuleResult.firing(List.of(finding(Kind.DATABASE, Cause.LOCK_WAITS, locked, recent)));
        }
        int exhausted = recent.streak(ledger -> outOfConnections(ledger.tick()));
        if (exhausted == 0 && recent.tick().database() == null) {
            return RuleResult.CANNOT_TELL;
        }
        int slow = slowTicks(recent);
        if (locked + exhausted + slow == 0) {
            return RuleResult.CLEAR;
        }
        boolean open = recent.isOpen(Kind.DATABASE) || recent.isOpen(Kind.UNEXPLAINED);
        if (recent.tick().redis() == null
                || (!open && recent.isActive(Kind.PENETRATION, Kind.BREAKDOWN, Kind.AVALANCHE, Kind.REDIS))) {
            return RuleResult.CANNOT_TELL;
        }
        Ledger ledger = recent.over(Math.max(slow, exhausted));
        // Extra misses may yet turn out to be a cache incident.
        boolean missesUp = recent.thresholds().beyondNoise(ledger.comparison().excess(Figure.MISSES));
        int needed = open ? 1 : missesUp ? Thresholds.LONGEST_WINDOW_TICKS : Thresholds.CONFIRMING_TICKS + 1;
        if (exhausted >= needed) {
            return RuleResult.firing(List.of(finding(Kind.DATABASE, Cause.CONNECTIONS_EXHAUSTED, exhausted, recent)));
        }
        boolean flooded = open ? recent.isOpen(Kind.UNEXPLAINED) : flooded(ledger, recent.thresholds());
        return RuleResult.firingAfter(
                needed,
                flooded
                        ? finding(Kind.UNEXPLAINED, Cause.UNKNOWN, slow, recent)
                        : finding(Kind.DATABASE, Cause.SLOW_QUERIES, slow, recent));
    }

    private static boolean outOfConnections(TickMetrics tick) {
        DatabaseMetrics database = tick.database();
        if (database == null) {
            return tick.failing(Source.MYSQL, Problem.TOO_MANY_CONNECTIONS);
        }
        return database.refusedConnections() > 0
                || (database.connectionShare() != null
                        && database.connectionShare() >= (1 + Thresholds.NEARLY_ALL) / 2);
    }

    private static int slowTicks(RecentLedgers recent) {
        if (recent.tick().has(Figure.THREADS)) {
            return recent.streak(DatabaseRule::struggles);
        }
        // A slow log shows statements only as they end, so its busy seconds come in lumps.
        return struggles(recent.newest())
                ? (int) recent.last(Thresholds.LONGEST_WINDOW_TICKS)
                                .filter(DatabaseRule::struggles)
                                .count()
                        * 3
                        / 2
                : 0;
    }

    private static boolean struggles(Ledger ledger) {
        TickMetrics tick = ledger.tick();
        Normal normal = ledger.comparison().normal().uncorrected();
        double longRunning = tick.get(Figure.LONG_RUNNING) - normal.mean(Figure.LONG_RUNNING);
        if (!normal.ready()) {
            return longRunning > Thresholds.STRAIN_THREADS;
        }
        double selects = Math.max(1, tick.get(Figure.SELECTS) / Math.max(1, normal.mean(Figure.SELECTS)));
        double traffic = Math.max(1, ledger.comparison().traffic());
        double usual = Math.max(normal.mean(Figure.THREADS), normal.mean(Figure.BUSY));
        double expected = tick.has(Figure.QUERY_COUNT)
                ? Math.max(traffic * usual, atUsualSpeed(ledger, normal))
                : Math.max(traffic, selects) * usual;
        double extra = Math.max(tick.get(Figure.THREADS), tick.get(Figure.BUSY)) - expected;
        return extra >= Math.max(Thresholds.STRAIN_THREADS, expected)
                || longRunning >= Math.max(Thresholds.STRAIN_THREADS - 1, traffic * normal.mean(Figure.LONG_RUNNING));
    }

    /** The threads that the quick classes, and the caches' slow ones, would keep busy if the database were as fast as usual. */
    private static double atUsualSpeed(Ledger ledger, Normal normal) {
        double threads = 0;
        for (String name : ledger.tick().classes().keySet()) {
            double usualCount = normal.mean(Figure.QUERY_COUNT.of(name));
            double count = ledger.tick().get(Figure.QUERY_COUNT.of(name));
            double seconds = ledger.tick().get(Figure.QUERY_SECONDS.of(name));
            double usualTime = usualCount == 0
                    ? seconds / Math.max(1, count)
                    : normal.mean(Figure.QUERY_SECONDS.of(name)) / usualCount;
            if (usualTime < Thresholds.SLOW_SECONDS || normal.links().containsKey(name)) {
                threads += Math.min(seconds, count * usualTime);
            }
        }
        return threads;
    }

    private static boolean flooded(Ledger ledger, Thresholds thresholds) {
        Estimate selects = ledger.comparison().excess(Figure.SELECTS);
        return thresholds.beyondNoise(selects)
                && selects.value()
                        >= Math.max(
                                thresholds.surge(),
                                Thresholds.MOST * ledger.comparison().now().mean(Figure.SELECTS));
    }

    /** Several times the usual misses, and no count of empty results that could clear them. */
    private static boolean mayBeOfMisses(RecentLedgers recent) {
        Comparison comparison = recent.newest().comparison();
        return !comparison.has(Figure.EMPTY)
                && comparison.excess(Figure.MISSES).noticed()
                        >= Thresholds.SEVERAL_TIMES
                                * Math.max(1, comparison.normal().mean(Figure.MISSES));
    }

    private static Finding finding(Kind kind, Cause cause, int ticks, RecentLedgers recent) {
        TickMetrics tick = recent.tick();
        String longest = tick.database() == null ? null : tick.database().longestRunning();
        String queryClass = longest == null ? Suspects.busiestClass(recent.newest()) : longest;
        double rate = kind == Kind.UNEXPLAINED
                ? Math.max(
                        0, recent.newest().comparison().excess(Figure.SELECTS).value())
                : Math.max(tick.get(Figure.THREADS), tick.get(Figure.BUSY));
        return new Finding(
                kind,
                cause,
                ticks,
                rate,
                DatabaseCost.NONE,
                kind == Kind.DATABASE && !(cause == Cause.SLOW_QUERIES && mayBeOfMisses(recent)),
                false,
                Suspects.ofQueryClass(cause == Cause.CONNECTIONS_EXHAUSTED ? null : queryClass));
    }
}
