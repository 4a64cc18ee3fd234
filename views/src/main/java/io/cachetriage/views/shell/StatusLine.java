package io.cachetriage.views.shell;

import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.signal.Signal;
import io.cachetriage.views.chart.TimeAxis;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Texts;
import javafx.scene.Node;
import javafx.scene.control.Label;
import org.controlsfx.control.StatusBar;

/** The ControlsFX status bar: how fresh the figures are, and how to work the charts. */
final class StatusLine {
    private final Texts texts;
    private final StatusBar bar = Nodes.withId(new StatusBar(), "status-bar");

    StatusLine(Texts texts) {
        this.texts = texts;
        Label help = Nodes.label(texts.get("status.help"));
        help.setMaxHeight(Double.MAX_VALUE);
        bar.setText("");
        bar.setFocusTraversable(false);
        bar.getRightItems().add(help);
    }

    Node node() {
        return bar;
    }

    void render(Snapshot snapshot, TimeAxis axis) {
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
