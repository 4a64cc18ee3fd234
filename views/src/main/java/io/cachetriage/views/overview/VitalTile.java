package io.cachetriage.views.overview;

import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.core.text.Slug;
import io.cachetriage.core.watch.History;
import io.cachetriage.themes.Tone;
import io.cachetriage.views.chart.Lane;
import io.cachetriage.views.chart.SmallChart;
import io.cachetriage.views.chart.TimeSpan;
import io.cachetriage.views.chart.Trace;
import io.cachetriage.views.common.ViewContext;
import java.time.Duration;
import javafx.scene.Node;

/** A signal's value, with its last minute. */
final class VitalTile {
    private static final Duration TREND = Duration.ofMinutes(1);

    private final Signal signal;
    private final TileModel model;
    private final SmallChart trend;
    private final TileFrame frame;

    VitalTile(Signal signal, ViewContext context, History history) {
        this.signal = signal;
        model = new TileModel(signal, context.texts(), history);
        trend = new SmallChart(context, history);
        trend.setPrefHeight(0);
        frame = new TileFrame(
                "tile-" + Slug.of(signal), context.texts().wording().name(signal), trend);
        trend.prefWidthProperty().bind(frame.tile().widthProperty().multiply(0.4));
    }

    Node node() {
        return frame.tile();
    }

    void render(Snapshot snapshot) {
        TileModel.Reading reading = model.read(snapshot);
        frame.show(reading);
        trend.showTrend(
                Lane.of(Trace.area(signal, reading.stale() ? Tone.NEUTRAL : Tone.ACCENT)),
                new TimeSpan(snapshot.at().minus(TREND), snapshot.at()));
    }
}
