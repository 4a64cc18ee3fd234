package io.cachetriage.views.chart;

import java.time.Duration;

/** How far back the charts look. */
public enum TimeRange {
    ONE_MINUTE(Duration.ofMinutes(1)),
    FIVE_MINUTES(Duration.ofMinutes(5)),
    FIFTEEN_MINUTES(Duration.ofMinutes(15)),
    ONE_HOUR(Duration.ofHours(1)),
    SIX_HOURS(Duration.ofHours(6));

    private final Duration length;

    TimeRange(Duration length) {
        this.length = length;
    }

    Duration length() {
        return length;
    }
}
