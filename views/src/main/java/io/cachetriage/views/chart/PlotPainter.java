package io.cachetriage.views.chart;

import io.cachetriage.core.diagnosis.metrics.Unit;
import io.cachetriage.themes.Shade;
import io.cachetriage.themes.Typeface;
import io.cachetriage.views.common.Texts;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/**
 * Paints lanes with their axes, over the incidents' bands.
 *
 * @param whenEmpty what to say where nothing was seen
 */
record PlotPainter(
        TimeSpan span, List<LaneData> lanes, List<Band> bands, List<MarkLine> fixes, String whenEmpty, Texts texts) {
    static final double LANE_GAP_EM = 0.7;

    /** How far a name may stand off, so that an incident keeps its name beside that of its fix. */
    private static final double NAME_SLACK_EM = 3;

    private record Name(Instant at, String text, Color color) {}

    /** What the axes' labels and the bands' names leave for the curves. */
    static Area area(TimeSpan span, double em, double width, double height) {
        double left = Math.round(4.7 * em);
        double top = Math.round(1.3 * em);
        return new Area(span, left, top, width - left - 2, Math.round(height - top - 1.6 * em));
    }

    void paint(Pen pen) {
        Area area = area(span, pen.em(), pen.width(), pen.height());
        paintBands(pen, area);
        paintNames(pen, area);
        paintTimes(pen, area);
        if (lanes.stream().allMatch(lane -> lane.peak() < 0)) {
            pen.box(pen.theme().color(Shade.EDGE), area.left(), area.bottom(), area.width(), 1);
            pen.caption(
                    whenEmpty, TextAlignment.CENTER, area.left() + area.width() / 2, area.top() + area.height() / 2);
            return;
        }
        for (int i = 0; i < lanes.size(); i++) {
            paintLane(pen, area.strip(i, lanes.size(), LANE_GAP_EM * pen.em()), lanes.get(i));
        }
        MarkLine.paint(pen, area, fixes);
    }

    private void paintBands(Pen pen, Area area) {
        for (Band band : bands) {
            Color color = pen.theme().color(band.tone());
            double width =
                    Math.max(3, area.x(band.span().to()) - area.x(band.span().from()));
            double left = Math.min(area.x(band.span().from()), area.right() - width);
            pen.box(Pen.faded(color, 0.11), left, area.top(), width, area.height());
            pen.box(color, left, area.top() - 2, width, 2);
        }
    }

    /** Newest first, so that where names do not all fit it is the old ones that go. */
    private void paintNames(Pen pen, Area area) {
        List<Name> names = Stream.concat(
                        bands.stream()
                                .map(band -> new Name(
                                        band.span().from(),
                                        band.name(),
                                        pen.theme().color(band.tone()))),
                        fixes.stream()
                                .filter(MarkLine::start)
                                .map(fix -> new Name(
                                        fix.at(), fix.name(), pen.theme().color(Shade.TEXT))))
                .sorted(Comparator.comparing(Name::at).reversed())
                .toList();
        double free = area.right();
        for (Name name : names) {
            double width = pen.widthOf(name.text(), Typeface.STRONG);
            double left = Math.min(area.x(name.at()), free - width);
            if (left >= 0 && left + width + NAME_SLACK_EM * pen.em() >= area.x(name.at())) {
                pen.text(name.text(), Typeface.STRONG, name.color(), TextAlignment.LEFT, left, pen.em() * 0.45);
                free = left - pen.em() * 0.6;
            }
        }
    }

    private void paintTimes(Pen pen, Area area) {
        TimeTicks ticks = TimeTicks.of(span, (int) (area.width() / (pen.em() * 6)));
        for (Instant at : ticks.times()) {
            String label = ticks.step().toMinutes() == 0 ? texts.clock(at) : texts.clockToTheMinute(at);
            pen.box(pen.theme().color(Shade.EDGE), area.x(at), area.bottom(), 1, 4);
            if (area.x(at) + label.length() * pen.em() * 0.28 <= pen.width()) {
                pen.caption(label, TextAlignment.CENTER, area.x(at), area.bottom() + pen.em());
            }
        }
    }

    private void paintLane(Pen pen, Area area, LaneData data) {
        Lane.Guide guide = data.lane().guide();
        Unit unit = data.lane().unit();
        double peak = Math.max(data.peak(), guide == null ? 0 : guide.value());
        int mostSteps = (int) Math.min(5, area.height() / (pen.em() * 1.45));
        Scale scale = Scale.covering(unit, peak, lanes.size() > 1 ? 1 : mostSteps);
        CurvePainter curves = new CurvePainter(pen, area, data, scale.top());
        // Between lanes, a label hangs inside its own.
        double labelDrop = lanes.size() > 1 ? pen.em() * 0.4 : 0;
        for (int step = 0; step <= scale.steps(); step++) {
            double y = curves.y(step * scale.step());
            pen.box(pen.theme().color(step == 0 ? Shade.EDGE : Shade.GRID), area.left(), y, area.width(), 1);
            if (step > 0 && data.peak() >= 0) {
                pen.caption(
                        texts.figure(unit, step * scale.step()), TextAlignment.RIGHT, area.left() - 6, y + labelDrop);
            }
        }
        if (lanes.size() == 1) {
            pen.caption(texts.figures().number(0), TextAlignment.RIGHT, area.left() - 6, area.bottom());
        }
        curves.paint();
        if (guide != null) {
            pen.dashes(pen.theme().color(Shade.TEXT), area.left(), curves.y(guide.value()), area.width());
        }
    }
}
