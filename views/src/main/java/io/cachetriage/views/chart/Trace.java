package io.cachetriage.views.chart;

import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.themes.Tone;

/**
 * One signal on a chart.
 *
 * @param strength how solid its area is, from 0 for a bare line to 1
 */
public record Trace(Signal signal, Tone tone, double strength) {
    public static Trace area(Signal signal, Tone tone) {
        return new Trace(signal, tone, 0.13);
    }

    public static Trace line(Signal signal, Tone tone) {
        return new Trace(signal, tone, 0);
    }
}
