package io.cachetriage.core.diagnosis.metrics;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every signal's value in one second. A signal that could not be seen has none. */
public record Vitals(Map<Signal, Double> values) {
    public static final Vitals NONE = new Vitals(Map.of());

    public Vitals {
        values = Map.copyOf(values);
    }

    public @Nullable Double get(Signal signal) {
        return values.get(signal);
    }

    public double or(Signal signal, double whenUnknown) {
        return values.getOrDefault(signal, whenUnknown);
    }
}
