package io.cachetriage.views.incidents;

import io.cachetriage.core.diagnosis.incident.Evidence;
import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.core.diagnosis.metrics.Vitals;
import io.cachetriage.core.text.Slug;
import io.cachetriage.core.watch.History;
import io.cachetriage.themes.Tone;
import io.cachetriage.views.chart.Band;
import io.cachetriage.views.chart.Lane;
import io.cachetriage.views.chart.MarkLine;
import io.cachetriage.views.chart.SmallChart;
import io.cachetriage.views.chart.TimeSpan;
import io.cachetriage.views.chart.Trace;
import io.cachetriage.views.common.Figure;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Texts;
import io.cachetriage.views.common.ViewContext;
import java.util.List;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** One signal that bears on a verdict: its normal, worst and present value, and its course. */
final class EvidenceCard extends VBox {
    private final Texts texts;
    private final Figure normal = new Figure();
    private final Figure worst = new Figure("toned");
    private final Figure now = new Figure();
    private final SmallChart chart;

    EvidenceCard(Signal signal, ViewContext context, History history) {
        texts = context.texts();
        chart = new SmallChart(context, history);
        chart.setPrefWidth(0);
        setId("evidence-" + Slug.of(signal));
        getStyleClass().addAll("card", "evidence");
        getChildren()
                .addAll(
                        Nodes.label(texts.wording().name(signal), "heading"),
                        Nodes.styled(new HBox(normal, worst, now), "figures"),
                        chart);
    }

    void show(Evidence evidence, Vitals present, TimeSpan span, List<Band> bands, List<MarkLine> fixes) {
        Signal signal = evidence.signal();
        normal.show(texts.get("evidence.normal"), texts.figures().of(signal.unit(), evidence.normal()));
        worst.show(texts.get("evidence.worst"), texts.figures().of(signal.unit(), evidence.value()));
        now.show(texts.get("evidence.now"), texts.figures().of(signal.unit(), present.get(signal)));
        Lane lane = Lane.of(Trace.line(signal, Tone.ACCENT));
        Double level = evidence.normal();
        chart.showWithAxes(
                level == null ? lane : lane.with(new Lane.Guide(texts.get("evidence.normal"), level)),
                span,
                bands,
                fixes);
    }
}
