package io.cachetriage.core.diagnosis.ledger;

import io.cachetriage.core.model.observation.IdenticalStatements;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The database as SQL and the slow log show it together. Each query is counted from one source.
 *
 * @param classesComplete whether the classes cover all reads, not only the slow ones
 * @param emptyExact whether {@link Figure#EMPTY} is a count rather than a lower bound
 * @param identical groups of identical statements, in flight or logged, largest first
 * @param lifetimeSelects the mean rate since the servers started
 */
public record DatabaseSide(
        Map<String, ClassLoad> classes,
        boolean classesComplete,
        boolean emptyExact,
        List<IdenticalStatements> identical,
        @Nullable String longestRunning,
        @Nullable Double slowQueries,
        @Nullable Double connectionShare,
        long refusedConnections,
        @Nullable Double lifetimeSelects) {

    public int largestIdenticalGroup() {
        return identical.isEmpty() ? 0 : identical.get(0).count();
    }
}
