package io.cachetriage.views.shell;

import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.themes.Tone;
import io.cachetriage.views.chart.TimeAxis;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Texts;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.Label;
import org.controlsfx.control.StatusBar;
import org.jspecify.annotations.Nullable;

/** The ControlsFX status bar: how fresh the figures are, and how to work the charts. */
final class StatusLine {
    private final Texts texts;
    private final StatusBar bar = Nodes.withId(new StatusBar(), "status-bar");

    private final Label help;
    private @Nullable Failure explained;

    StatusLine(Texts texts) {
        this.texts = texts;
        help = Nodes.label(texts.get("status.help"), "toned");
        help.setMaxHeight(Double.MAX_VALUE);
        bar.setText("");
        bar.setFocusTraversable(false);
        bar.getRightItems().add(help);
    }

    Node node() {
        return bar;
    }

    void render(Snapshot snapshot, TimeAxis axis, @Nullable Failure unrecorded) {
        help.setText(unrecorded == null ? texts.get("status.help") : texts.get("status.unrecorded"));
        Nodes.tone(help, unrecorded == null ? Tone.NEUTRAL : Tone.BAD);
        if (!Objects.equals(unrecorded, explained)) {
            explained = unrecorded;
            help.setTooltip(unrecorded == null ? null : Nodes.tip(texts.explain(unrecorded)));
        }

        Double coverage = snapshot.vitals().get(Signal.SAMPLING_COVERAGE);
        String at = texts.clock(snapshot.at());
        if (axis.paused()) {
            bar.setText(texts.get(
                    "status.paused",
                    texts.clock(axis.span().from()),
                    texts.clock(axis.span().to())));
        } else if (coverage == null) {
            bar.setText(texts.get("status.live", at));
        } else {
            bar.setText(texts.get("status.live-sampled", at, texts.figures().percent(coverage)));
        }
    }
}
