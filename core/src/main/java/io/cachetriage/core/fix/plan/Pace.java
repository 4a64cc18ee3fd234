package io.cachetriage.core.fix.plan;

import java.time.Duration;

/** Keys a second. A fix slows towards the floor while a server suffers, and speeds up to the ceiling while none does. */
public record Pace(double floor, double start, double ceiling) {
    public static Pace between(double floor, double ceiling) {
        return new Pace(Math.min(floor, ceiling), ceiling, ceiling);
    }

    public Duration timeFor(int keys) {
        return Duration.ofMillis((long) Math.ceil(1000 * keys / start));
    }
}
