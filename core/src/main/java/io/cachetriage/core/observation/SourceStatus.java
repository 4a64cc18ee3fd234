package io.cachetriage.core.observation;

import io.cachetriage.core.failure.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Whether a source works.
 *
 * @param address host and port, or the slow log's path
 * @param problem null while it works
 */
public record SourceStatus(
        Source source, String address, @Nullable Problem problem) {
    public boolean works() {
        return problem == null;
    }
}
