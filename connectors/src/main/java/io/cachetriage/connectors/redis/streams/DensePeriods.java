package io.cachetriage.connectors.redis.streams;

import java.time.Duration;

/** When MONITOR may run densely: for a few seconds after the counters move, from a credit that a lasting change uses up. */
final class DensePeriods {
    private static final long PERIOD = Duration.ofSeconds(5).toNanos();
    private static final long MOST_CREDIT = Duration.ofSeconds(20).toNanos();

    /** It takes this many seconds to earn a dense one. */
    private static final int EARNING = 20;

    private long credit = MOST_CREDIT;
    private long earnedAtNanos;
    private long untilNanos;

    DensePeriods(long nanos) {
        earnedAtNanos = nanos;
        untilNanos = nanos;
    }

    /** Starts or prolongs a period, if the credit pays for all of it. */
    synchronized void ask(long nanos) {
        credit = Math.min(MOST_CREDIT, credit + (nanos - earnedAtNanos) / EARNING);
        earnedAtNanos = nanos;
        long price = PERIOD - Math.max(0, untilNanos - nanos);
        if (price <= credit) {
            credit -= price;
            untilNanos = nanos + PERIOD;
        }
    }

    synchronized boolean includes(long nanos) {
        return untilNanos - nanos > 0;
    }
}
