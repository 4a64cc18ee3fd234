package io.cachetriage.views.replay;

import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.run.RunRecord;
import io.cachetriage.views.chart.TimeAxis;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.geometry.Side;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The controls of a replay, which also drive its clock while they are shown. */
public final class Transport extends HBox {
    private static final List<Integer> SPEEDS = List.of(1, 2, 5, 10, 60, 600);
    private static final javafx.util.Duration FRAME = javafx.util.Duration.millis(200);

    private final Player player;
    private final Texts texts;
    private final TimeAxis axis;
    private final Button play;
    private final FontIcon playIcon = new FontIcon();
    private final Button previous;
    private final Button next;
    private final Label position = Nodes.unshrinkable(Nodes.withId(Nodes.label("", "heading"), "replay-position"));
    private final Label end = Nodes.unshrinkable(Nodes.withId(Nodes.label("", "muted"), "replay-end"));
    private final Scrubber scrubber;
    private long lastFrame = System.nanoTime();

    public Transport(Player player, Texts texts, TimeAxis axis) {
        this.player = player;
        this.texts = texts;
        this.axis = axis;
        play = Nodes.styled(
                Nodes.button("replay-play", "", () -> {
                    axis.resume();
                    player.togglePlay();
                }),
                "play");
        play.setGraphic(playIcon);
        previous = step(
                "replay-previous",
                "replay.previous",
                Feather.SKIP_BACK,
                () -> earlier().ifPresent(this::seek));
        next = step("replay-next", "replay.next", Feather.SKIP_FORWARD, () -> later().ifPresent(this::seek));
        scrubber = new Scrubber(player, texts, this::seek);
        getStyleClass().add("transport");
        getChildren().addAll(play, previous, next, position, Layouts.growing(scrubber), end, speedChoice());

        Timeline clock = new Timeline(new KeyFrame(FRAME, event -> tick()));
        clock.setCycleCount(Animation.INDEFINITE);
        sceneProperty().addListener((property, old, scene) -> {
            lastFrame = System.nanoTime();
            if (scene == null) {
                clock.stop();
            } else {
                clock.play();
            }
        });
        player.onChange(this::render);
        render();
    }

    public Map<String, Runnable> shortcuts() {
        return Map.of("Shortcut+P", play::fire, "Shortcut+B", previous::fire, "Shortcut+N", next::fire);
    }

    private void tick() {
        long now = System.nanoTime();
        player.tick(Duration.ofNanos(now - lastFrame));
        lastFrame = now;
    }

    private void seek(Instant time) {
        axis.resume();
        player.seek(time);
    }

    private void render() {
        RunRecord run = player.run();
        play.setText(texts.get(player.playing() ? "replay.pause" : "replay.play"));
        playIcon.setIconCode(player.playing() ? Feather.PAUSE : Feather.PLAY);
        position.setText(texts.dayAndClock(player.moment().snapshot().at()));
        end.setText(
                player.following()
                        ? texts.get("replay.following")
                        : texts.get("replay.end", run.ending(), texts.clock(run.end())));
        previous.setDisable(earlier().isEmpty());
        next.setDisable(later().isEmpty());
        scrubber.render();
    }

    private Optional<Instant> earlier() {
        return stops().filter(player.position()::isAfter).max(Comparator.naturalOrder());
    }

    private Optional<Instant> later() {
        return stops().filter(player.position()::isBefore).min(Comparator.naturalOrder());
    }

    /** In its last active second an incident is still open, and all of it is on the charts. */
    private Stream<Instant> stops() {
        return player.run().incidents().stream().map(Incident::lastActiveAt);
    }

    private Button step(String id, String nameKey, Feather icon, Runnable action) {
        Button button = Nodes.button(id, "", icon, action);
        button.setAccessibleText(texts.get(nameKey));
        button.setTooltip(Nodes.tip(texts.get(nameKey)));
        return button;
    }

    private MenuButton speedChoice() {
        MenuButton choice = Nodes.unshrinkable(
                Nodes.withId(new MenuButton(texts.get("replay.speed", player.speed())), "replay-speed"));
        choice.setTooltip(Nodes.tip(texts.get("replay.speed.about")));
        choice.setPopupSide(Side.TOP);
        for (int times : SPEEDS) {
            choice.getItems().add(Nodes.menuItem(texts.get("replay.speed", times), () -> {
                player.setSpeed(times);
                choice.setText(texts.get("replay.speed", times));
            }));
        }
        return choice;
    }
}
