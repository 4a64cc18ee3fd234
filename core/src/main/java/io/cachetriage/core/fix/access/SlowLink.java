package io.cachetriage.core.fix.access;

import java.time.Duration;

/** Work is sent in batches that suit a link within one data centre. Over a slower link each is a multiple of that. */
public final class SlowLink {
    private static final Duration QUICK = Duration.ofMillis(5);
    private static final int LARGEST_SCALE = 20;

    private SlowLink() {}

    public static int scale(Duration roundTrip) {
        return (int) Math.max(1, Math.min(LARGEST_SCALE, roundTrip.dividedBy(QUICK)));
    }
}
