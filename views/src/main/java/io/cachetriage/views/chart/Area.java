package io.cachetriage.views.chart;

import java.time.Instant;

/** The part of a canvas in which a span of time runs from left to right. */
record Area(TimeSpan span, double left, double top, double width, double height) {
    double x(long epochMillis) {
        return left + width * span.fractionOf(epochMillis);
    }

    double x(Instant at) {
        return x(at.toEpochMilli());
    }

    double right() {
        return left + width;
    }

    double bottom() {
        return top + height;
    }

    /** One of {@code count} equal strips, from the top, with a gap between them. */
    Area strip(int index, int count, double gap) {
        double each = (height - gap * (count - 1)) / count;
        return new Area(span, left, top + index * (each + gap), width, each);
    }
}
