package io.cachetriage.core.diagnosis.rules;

import io.cachetriage.core.diagnosis.ledger.ClassLoad;
import io.cachetriage.core.diagnosis.ledger.Comparison;
import io.cachetriage.core.diagnosis.ledger.DatabaseSide;
import io.cachetriage.core.diagnosis.ledger.Figure;
import io.cachetriage.core.diagnosis.ledger.Second;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.observation.Source;
import java.util.Map;

/** The database struggles for 3 seconds while no cache incident explains it. Lock waits need only 2: no miss takes a lock. */
public final class DatabaseRule implements Rule {
    private static final double NEARLY_ALL_CONNECTIONS = 0.95;

    @Override
    public Kind kind() {
        return Kind.DATABASE;
    }

    @Override
    public int secondsToClose() {
        return 5;
    }

    @Override
    public Answer answer(Recent recent) {
        int locked = recent.streak(ledger -> ledger.comparison().waitingForLocks());
        if (locked >= 2) {
            return firing(recent, Cause.LOCK_WAITS, locked);
        }
        int exhausted = recent.streak(ledger -> outOfConnections(ledger.second()));
        if (exhausted == 0 && recent.second().database() == null) {
            return Answer.Quiet.CANNOT_TELL;
        }
        int slow = slowSeconds(recent);
        if (locked + exhausted + slow == 0) {
            return Answer.Quiet.CLEAR;
        }
        boolean cacheMayBeWhy = recent.cacheIncidentOpen() || recent.second().cache() == null;
        if (cacheMayBeWhy || recent.open().contains(Kind.UNEXPLAINED)) {
            return Answer.Quiet.CANNOT_TELL;
        }
        // Many extra misses may yet turn out to be a cache incident.
        boolean missesUp = recent.last(3)
                .anyMatch(ledger -> ledger.comparison().extra(Figure.MISSES)
                        >= Math.max(50, 0.1 * ledger.second().get(Figure.READS)));
        int needed = recent.open().contains(kind()) ? 1 : missesUp ? 6 : 3;
        if (exhausted >= needed) {
            return firing(recent, Cause.CONNECTIONS_EXHAUSTED, exhausted);
        }
        return slow >= needed ? firing(recent, Cause.SLOW_QUERIES, slow) : Answer.Quiet.PENDING;
    }

    private static boolean outOfConnections(Second second) {
        DatabaseSide database = second.database();
        if (database == null) {
            return second.failing(Source.MYSQL, Problem.TOO_MANY_CONNECTIONS);
        }
        return database.refusedConnections() > 0
                || (database.connectionShare() != null && database.connectionShare() >= NEARLY_ALL_CONNECTIONS);
    }

    private static int slowSeconds(Recent recent) {
        if (recent.second().has(Figure.THREADS)) {
            return recent.streak(ledger -> slow(ledger.comparison()));
        }
        // A slow log shows statements only as they end, so its busy seconds come in lumps.
        return slow(recent.now())
                ? (int) recent.last(6)
                                .filter(ledger -> slow(ledger.comparison()))
                                .count()
                        * 3
                        / 2
                : 0;
    }

    private static boolean slow(Comparison now) {
        if (!now.normal().known()) {
            return now.second().get(Figure.LONG_RUNNING) >= 4;
        }
        return now.strained() || now.extra(Figure.LONG_RUNNING) >= 2;
    }

    private static Answer firing(Recent recent, Cause cause, int seconds) {
        Second second = recent.second();
        String longest = second.database() == null ? null : second.database().longestRunning();
        Carrier carrier =
                longest == null ? Carrier.byExtra(recent.now(), ClassLoad::busy) : Carrier.named(second, longest);
        return new Answer.Firing(new Finding(
                cause,
                seconds,
                Math.max(second.get(Figure.THREADS), second.get(Figure.BUSY)),
                true,
                Map.of(),
                Map.of(),
                cause == Cause.CONNECTIONS_EXHAUSTED ? null : carrier,
                null));
    }
}
