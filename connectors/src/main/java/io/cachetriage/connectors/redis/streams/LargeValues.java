package io.cachetriage.connectors.redis.streams;

import io.cachetriage.core.model.sampling.SamplingBudget;
import java.time.Duration;

/**
 * What is known of a target's large values. MONITOR copies each write, which for 10 MB stalls Redis for most of a second and
 * evicts keys to make room. Safe from any thread.
 */
public final class LargeValues {
    private static final Duration REST_AFTER_WRITE = Duration.ofMinutes(1);

    private volatile boolean exist;
    private volatile long restUntilNanos = System.nanoTime();

    public void sawString(long bytes) {
        if (bytes >= SamplingBudget.LARGE_VALUE_BYTES) {
            exist = true;
        }
    }

    public void sawWrite(long bytes) {
        if (bytes > SamplingBudget.LARGE_WRITE_BYTES) {
            restUntilNanos = System.nanoTime() + REST_AFTER_WRITE.toNanos();
            sawString(bytes);
        }
    }

    /** Whether strings are so large that a large write may come at any time. */
    public boolean exist() {
        return exist;
    }

    boolean writtenLately() {
        return restUntilNanos - System.nanoTime() > 0;
    }
}
