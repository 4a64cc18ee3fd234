package io.cachetriage.views.replay;

import io.cachetriage.core.activity.Mark;
import io.cachetriage.core.run.RunRecord;
import io.cachetriage.themes.Tone;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.Slider;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A slider over the whole run, under a strip of its incidents and marks. */
final class Scrubber extends VBox {
    /** The track starts half a thumb in. */
    private static final double INSET = 9;

    private static final int MOST_PIECES = 400;
    private static final int PAGES = 20;

    private record Piece(Instant from, Instant to, Tone tone, String style) {}

    private final Player player;
    private final Consumer<Instant> onSeek;
    private final Slider slider = Nodes.withId(new Slider(), "replay-scrubber");
    private final Pane strip = new Pane() {
        @Override
        protected void layoutChildren() {
            for (int i = 0; i < pieces.size(); i++) {
                double left = x(pieces.get(i).from());
                boolean tick = pieces.get(i).style().equals("tick");
                getChildren()
                        .get(i)
                        .resizeRelocate(
                                left,
                                0,
                                tick ? 1 : Math.max(4, x(pieces.get(i).to()) - left),
                                getHeight() / (tick ? 2 : 1));
            }
        }
    };
    private List<Piece> pieces = List.of();
    private boolean rendering;

    Scrubber(Player player, Texts texts, Consumer<Instant> onSeek) {
        this.player = player;
        this.onSeek = onSeek;
        slider.setAccessibleText(texts.get("replay.position"));
        slider.setBlockIncrement(1000);
        slider.valueProperty().addListener((property, old, millis) -> {
            if (!rendering) {
                onSeek.accept(player.run().start().plusMillis(millis.longValue()));
            }
        });
        slider.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
        getStyleClass().add("scrubber");
        getChildren().addAll(Nodes.styled(strip, "strip"), slider);
        strip.setPrefWidth(0);
    }

    void render() {
        RunRecord run = player.run();
        rendering = true;
        slider.setMax((double) Duration.between(run.start(), run.end()).toMillis());
        if (!slider.isValueChanging()) {
            slider.setValue(
                    (double) Duration.between(run.start(), player.position()).toMillis());
        }
        rendering = false;
        List<Piece> now = Stream.concat(
                        run.incidents().stream()
                                .limit(MOST_PIECES)
                                .map(incident -> new Piece(
                                        incident.startedAt(),
                                        incident.lastActiveAt(),
                                        Sign.of(incident.kind()).tone(),
                                        "span")),
                        run.timeline().stream()
                                .filter(mark -> mark.type() != Mark.Type.FIX_ENDED)
                                .limit(MOST_PIECES)
                                .map(mark -> new Piece(mark.at(), mark.at(), Tone.NEUTRAL, "tick")))
                .toList();
        if (!now.equals(pieces)) {
            pieces = now;
            strip.getChildren()
                    .setAll(now.stream()
                            .map(piece -> Nodes.styled(
                                    new Region(), piece.style(), piece.tone().styleClass()))
                            .toList());
        }
        strip.requestLayout();
    }

    private void pressed(KeyEvent event) {
        if (event.getCode() == KeyCode.SPACE) {
            player.togglePlay();
            event.consume();
        } else if (event.getCode() == KeyCode.PAGE_UP || event.getCode() == KeyCode.PAGE_DOWN) {
            onSeek.accept(player.position()
                    .plus(player.run().length().dividedBy(event.getCode() == KeyCode.PAGE_UP ? -PAGES : PAGES)));
            event.consume();
        }
    }

    private double x(Instant at) {
        double share = Duration.between(player.run().start(), at).toMillis() / Math.max(1, slider.getMax());
        return Math.rint(INSET + Math.max(0, Math.min(1, share)) * (strip.getWidth() - 2 * INSET));
    }
}
