package io.cachetriage.connectors.mysql;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Skips polls after a costly read, so that it takes no more than about 5% of one server thread. */
final class Pacer {
    private static final Duration ALLOWED_PER_POLL = Duration.ofMillis(50);
    private static final int MOST_SKIPPED = 60;

    /** A read of the server. */
    interface Read<T> {
        @Nullable
        T run() throws SQLException;
    }

    private Duration lastCost = Duration.ZERO;
    private long skips;

    /** Null for a skipped poll. {@code roundTrip} is what a trivial statement takes, which costs the server nothing. */
    <T> @Nullable T run(Duration roundTrip, Read<T> read) throws SQLException {
        if (skips > 0) {
            skips--;
            return null;
        }
        long started = System.nanoTime();
        T result = read.run();
        Duration cost = Duration.ofNanos(System.nanoTime() - started).minus(roundTrip);
        // The lesser of two, so that one pause of this process does not blind it.
        skips = Math.min(MOST_SKIPPED, Collections.min(List.of(cost, lastCost)).dividedBy(ALLOWED_PER_POLL));
        lastCost = cost;
        return result;
    }
}
