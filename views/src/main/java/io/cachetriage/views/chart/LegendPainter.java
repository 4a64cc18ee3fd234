package io.cachetriage.views.chart;

import io.cachetriage.themes.Shade;
import io.cachetriage.themes.Typeface;
import io.cachetriage.views.common.Texts;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/** Paints each trace's name beside its lane, with its value at the crosshair or else at the end of the span. */
record LegendPainter(
        TimeSpan span, List<LaneData> lanes, @Nullable Instant crosshair, Texts texts) {
    static final double WIDTH_EM = 15;

    private static final double INDENT_EM = 2.2;
    private static final double LINE_EM = 1.55;

    void paint(Pen pen) {
        Area area = PlotPainter.area(span, pen.em(), pen.width(), pen.height());
        for (int i = 0; i < lanes.size(); i++) {
            Area strip = area.strip(i, lanes.size(), PlotPainter.LANE_GAP_EM * pen.em());
            if (lanes.size() > 1) {
                paintLine(pen, lanes.get(i), 0, strip.top() + strip.height() / 2);
            } else if (lanes.get(i).lane().arrangement() == Lane.Arrangement.STACKED) {
                paintStack(pen, lanes.get(i), strip);
            } else {
                paintLarge(pen, lanes.get(i), strip);
            }
        }
        if (crosshair != null) {
            pen.caption(
                    texts.get("chart.at", texts.clock(crosshair)),
                    TextAlignment.RIGHT,
                    pen.width(),
                    area.bottom() + pen.em());
        }
    }

    /** The legend as a sentence, for screen readers. */
    String spoken() {
        return lanes.stream()
                .flatMap(data -> IntStream.range(0, data.lane().traces().size())
                        .mapToObj(trace -> name(data, trace) + " " + value(data, trace)))
                .collect(Collectors.joining(", "));
    }

    // In the order of the layers, the lowest last.
    private void paintStack(Pen pen, LaneData data, Area area) {
        int count = data.lane().traces().size();
        double pitch = Math.min(pen.em() * 1.9, area.bottom() / count);
        for (int trace = 0; trace < count; trace++) {
            paintLine(pen, data, trace, area.bottom() - pitch * (trace + 0.45));
        }
    }

    private void paintLine(Pen pen, LaneData data, int trace, double y) {
        paintName(pen, data, trace, y);
        pen.text(
                value(data, trace),
                Typeface.STRONG,
                pen.theme().color(Shade.TEXT),
                TextAlignment.RIGHT,
                pen.width(),
                y);
    }

    private void paintLarge(Pen pen, LaneData data, Area area) {
        double y = area.top();
        for (int trace = 0; trace < data.lane().traces().size(); trace++) {
            paintName(pen, data, trace, y);
            paintValueBelow(pen, value(data, trace), y);
            y += Math.max(pen.em() * LINE_EM * 2.2, Math.min(pen.em() * LINE_EM * 2.8, area.height() / 2));
        }
        Lane.Guide guide = data.lane().guide();
        if (guide != null) {
            pen.dashes(pen.theme().color(Shade.TEXT), pen.em() * 0.8, y, 12);
            pen.caption(guide.name(), TextAlignment.LEFT, pen.em() * INDENT_EM, y);
            paintValueBelow(pen, texts.figure(data.lane().unit(), guide.value()), y);
        }
    }

    private void paintValueBelow(Pen pen, String value, double y) {
        pen.enlarged(1.45)
                .text(
                        value,
                        Typeface.STRONG,
                        pen.theme().color(Shade.TEXT),
                        TextAlignment.LEFT,
                        pen.em() * INDENT_EM,
                        y + pen.em() * LINE_EM);
    }

    private void paintName(Pen pen, LaneData data, int index, double y) {
        Trace trace = data.lane().traces().get(index);
        Color color = pen.theme().color(trace.tone());
        double side = pen.em() * 0.8;
        if (data.lane().arrangement() == Lane.Arrangement.STACKED) {
            pen.box(Pen.faded(color, trace.strength()), pen.em(), y - side / 2, side, side);
        } else {
            pen.box(color, pen.em() * 0.8, y - 1, pen.em(), 3);
        }
        pen.caption(name(data, index), TextAlignment.LEFT, pen.em() * INDENT_EM, y);
    }

    private String name(LaneData data, int trace) {
        return texts.wording().name(data.lane().traces().get(trace).signal());
    }

    private String value(LaneData data, int trace) {
        return texts.figure(data.lane().unit(), data.valueAt(trace, crosshair == null ? span.to() : crosshair));
    }
}
