package io.cachetriage.views.overview;

import eu.hansolo.tilesfx.Tile;
import eu.hansolo.tilesfx.TileBuilder;
import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.signal.Signal;
import io.cachetriage.core.text.Slug;
import io.cachetriage.core.watch.History;
import io.cachetriage.themes.Tone;
import io.cachetriage.views.chart.Lane;
import io.cachetriage.views.chart.SmallChart;
import io.cachetriage.views.chart.TimeSpan;
import io.cachetriage.views.chart.Trace;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.Mark;
import io.cachetriage.views.common.MarkIcon;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.PlainText;
import io.cachetriage.views.common.ViewContext;
import java.time.Duration;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;

/** A TilesFX tile with a signal's value, its last minute and a note. */
final class VitalTile {
    private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");
    private static final Duration TREND = Duration.ofMinutes(1);

    private final Signal signal;
    private final TileModel model;
    private final Label value = Nodes.unshrinkable(Nodes.label("", "value"));
    private final Label note = Nodes.withFullTextTip(Nodes.label("", "caption", "toned"));
    private final MarkIcon icon = new MarkIcon(Mark.WAITING);
    private final SmallChart trend;
    private final VBox body;
    private final Tile tile;

    VitalTile(Signal signal, ViewContext context, History history) {
        this.signal = signal;
        model = new TileModel(signal, context.texts(), history);
        trend = new SmallChart(context, history);
        trend.setPrefHeight(0);
        Label title = Nodes.label(context.texts().wording().name(signal), "caption");
        body = Nodes.styled(
                new VBox(title, Layouts.growing(Layouts.row(value, Layouts.spacer(), trend)), note), "tile-body");
        trend.prefWidthProperty().bind(body.widthProperty().multiply(0.45));
        // The stock skins scale their text with the tile, which leaves a low tile unreadable.
        tile = TileBuilder.create()
                .skinType(Tile.SkinType.CUSTOM)
                .animated(false)
                .textVisible(false)
                .graphic(body)
                .build();
        tile.setBackgroundColor(Color.TRANSPARENT);
        String id = "tile-" + Slug.of(signal);
        Nodes.styled(tile, "vital", "card").setId(id);
        tile.setFocusTraversable(false);
        value.setId(id + "-value");
        note.setId(id + "-note");
    }

    Node node() {
        return tile;
    }

    void render(Snapshot snapshot) {
        TileModel.Reading reading = model.read(snapshot);
        Mark mark = reading.mark();
        value.setText(reading.value());
        note.setText(PlainText.oneLine(reading.note()));
        note.setGraphic(mark == null ? null : icon);
        if (mark != null) {
            icon.show(mark);
        }
        Nodes.tone(note, mark == null ? Tone.NEUTRAL : mark.tone());
        body.pseudoClassStateChanged(STALE, reading.stale());
        trend.showTrend(
                Lane.of(Trace.area(signal, reading.stale() ? Tone.NEUTRAL : Tone.ACCENT)),
                new TimeSpan(snapshot.at().minus(TREND), snapshot.at()));
    }
}
