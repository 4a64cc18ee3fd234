package io.cachetriage.core.model.observation;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;

/** Observations are rounded where they are made, so a recording is small and still holds exactly what was diagnosed. */
final class Precision {
    private static final MathContext DIGITS = new MathContext(4);

    private Precision() {}

    static double of(double value) {
        return BigDecimal.valueOf(value).round(DIGITS).doubleValue();
    }

    static Duration of(Duration interval) {
        return Duration.ofMillis(interval.toMillis());
    }
}
