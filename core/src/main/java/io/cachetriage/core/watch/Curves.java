package io.cachetriage.core.watch;

import io.cachetriage.core.diagnosis.metrics.Signal;
import java.time.Instant;

/** Where a chart gets its signals. */
public interface Curves {
    /** The points from {@code from} to {@code to}, both included. */
    Series series(Signal signal, Instant from, Instant to);
}
