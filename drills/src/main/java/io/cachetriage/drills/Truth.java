package io.cachetriage.drills;

import org.jspecify.annotations.Nullable;

/** One thing that is really wrong, in the words of the console's JSON. The kind {@code database} has no cause. */
public record Truth(String kind, @Nullable String cause) {
    static final Truth DATABASE = new Truth("database", null);

    static Truth penetration(String cause) {
        return new Truth("penetration", cause);
    }

    static Truth breakdown(String cause) {
        return new Truth("breakdown", cause);
    }

    static Truth avalanche(String cause) {
        return new Truth("avalanche", cause);
    }
}
