package io.cachetriage.core.watch;

import io.cachetriage.core.observation.Observation;
import org.jspecify.annotations.Nullable;

/** Observations in order, live or from a recording. */
public interface Feed extends AutoCloseable {
    /** Waits for the next observation; null at the end. */
    @Nullable
    Observation next() throws InterruptedException;

    @Override
    void close();
}
