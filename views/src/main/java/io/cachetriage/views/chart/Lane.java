package io.cachetriage.views.chart;

import io.cachetriage.core.diagnosis.metrics.Unit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Traces of one unit that share a scale. A chart is one lane or several, one above the other.
 *
 * @param guide a level to compare with, drawn as a dashed line
 */
public record Lane(
        List<Trace> traces,
        Arrangement arrangement,
        @Nullable Guide guide) {
    /** How the traces lie. */
    public enum Arrangement {
        OVERLAID,
        STACKED
    }

    /** A named level, such as an alert's limit. */
    public record Guide(String name, double value) {}

    public static Lane of(Trace... traces) {
        return new Lane(List.of(traces), Arrangement.OVERLAID, null);
    }

    public static Lane stacked(Trace... traces) {
        return new Lane(List.of(traces), Arrangement.STACKED, null);
    }

    public Lane with(Guide level) {
        return new Lane(traces, arrangement, level);
    }

    Unit unit() {
        return traces.get(0).signal().unit();
    }
}
