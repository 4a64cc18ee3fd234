package io.cachetriage.views.chart;

import io.cachetriage.core.diagnosis.metrics.Unit;
import io.cachetriage.core.fix.plan.Expiries;
import io.cachetriage.themes.Shade;
import io.cachetriage.themes.Tone;
import io.cachetriage.views.common.Texts;
import io.cachetriage.views.common.ViewContext;
import java.util.Collections;
import java.util.List;
import javafx.scene.Scene;
import javafx.scene.text.TextAlignment;

/** When keys expire. Before and after share both scales, so that they can be compared by eye. */
public final class Histogram extends Drawing {
    private final Texts texts;
    private final Expiries expiries;
    private final List<Integer> counts;
    private final Tone tone;

    public Histogram(ViewContext context, Expiries expiries, List<Integer> counts, Tone tone) {
        super(context.appearance());
        this.expiries = expiries;
        this.counts = counts;
        this.tone = tone;
        texts = context.texts();
        getStyleClass().add("histogram");
        setPrefWidth(0);
        setAccessibleText(texts.get("preview.expiries.peak", Collections.max(counts)));
        // Through the scene, so that the long-lived appearance holds no listener of a closed preview.
        sceneProperty().flatMap(Scene::fillProperty).addListener((property, old, fill) -> draw(this::paint));
        draw(this::paint);
    }

    private void paint(Pen pen) {
        TimeSpan span = new TimeSpan(
                expiries.start(), expiries.start().plus(expiries.bucket().multipliedBy(counts.size())));
        Area area = PlotPainter.area(span, pen.em(), pen.width(), pen.height());
        Scale scale = Scale.covering(
                Unit.COUNT, Math.max(Collections.max(expiries.before()), Collections.max(expiries.after())), 3);
        for (int step = 0; step <= scale.steps(); step++) {
            double y = area.bottom() - area.height() * step / scale.steps();
            pen.box(pen.theme().color(step == 0 ? Shade.EDGE : Shade.GRID), area.left(), y, area.width(), 1);
            pen.caption(texts.figures().number(step * scale.step()), TextAlignment.RIGHT, area.left() - 6, y);
        }
        double width = area.width() / counts.size();
        for (int i = 0; i < counts.size(); i++) {
            double height = Math.ceil(area.height() * counts.get(i) / scale.top());
            pen.box(
                    pen.theme().color(tone),
                    area.left() + i * width,
                    area.bottom() - height,
                    Math.max(1, width - 1),
                    height);
        }
        pen.caption(texts.clock(span.from()), TextAlignment.LEFT, area.left(), area.bottom() + pen.em());
        pen.caption(texts.clock(span.to()), TextAlignment.RIGHT, area.right(), area.bottom() + pen.em());
        pen.caption(getAccessibleText(), TextAlignment.RIGHT, area.right(), pen.em() * 0.5);
    }
}
