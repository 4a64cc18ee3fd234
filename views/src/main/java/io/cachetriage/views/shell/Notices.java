package io.cachetriage.views.shell;

import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.core.notify.NotifySettings;
import io.cachetriage.core.text.FixText;
import io.cachetriage.core.text.NotifyText;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Note;
import io.cachetriage.views.common.PlainText;
import io.cachetriage.views.common.Sheets;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.SignIcon;
import io.cachetriage.views.common.Texts;
import io.cachetriage.views.common.ViewContext;
import io.cachetriage.views.notify.Corner;
import io.cachetriage.views.notify.NotifySheet;
import io.cachetriage.views.ports.NotifyControl;
import io.cachetriage.views.settings.SettingsMenu;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.controlsfx.control.Notifications;

/** Notices at the foot of the window, or in the screen's corner while the window is minimised or behind others. */
final class Notices {
    private static final javafx.util.Duration SHOWN_FOR = javafx.util.Duration.seconds(6);

    private final Stage stage;
    private final ViewContext context;
    private final Corner corner;

    private List<Note> latestTrouble = List.of();
    private boolean desktop = true;

    Notices(Stage stage, ViewContext context) {
        this.stage = stage;
        this.context = context;
        corner = new Corner(stage, context);
    }

    /** Follows the settings, and tells of the webhooks' failures. */
    void use(NotifyControl control, SettingsMenu menu, Sheets sheets) {
        menu.offerNotifications(() -> {
            new NotifySheet(context, control, sheets, this::adopt).open(latestTrouble);
            latestTrouble = List.of();
        });

        control.onTrouble(
                undelivered -> Platform.runLater(() -> trouble(
                        texts().get("notice.undelivered"), new NotifyText(texts().wording()).describe(undelivered))),
                mistake -> Platform.runLater(() -> trouble(texts().get("notice.settings"), texts().explain(mistake))));
        // A damaged file is told when a session starts, which is when it matters.
        context.errands().fetch(control::settings, this::adopt, damaged -> {});
    }

    /** For what the user did not just cause, and may not be looking at. */
    void announce(Sign sign, String title, String sentence, Runnable onClick) {
        // The wall says it already, and larger.
        boolean onWall = context.appearance().wallProperty().get() && stage.isFocused();
        if (desktop && !onWall) {
            show(sign, title, sentence, onClick);
        }
    }

    void interrupted(FixEntry entry, Runnable onClick) {
        FixText text = texts().wording().fixes();
        show(Sign.WARNING, texts().get("notice.interrupted", text.name(entry.kind())), text.outcome(entry), onClick);
    }

    void failed(RuntimeException error) {
        show(Sign.BAD, texts().get("notice.failed"), texts().explain(error), () -> {});
    }

    void unremembered(RuntimeException error) {
        warn(texts().get("settings.unremembered"), texts().get("settings.unremembered.why", texts().explain(error)));
    }

    private Texts texts() {
        return context.texts();
    }

    private void adopt(NotifySettings settings) {
        desktop = settings.desktop();
    }

    /** The sheet says it again, for whoever missed the notice. */
    private void trouble(String title, String sentence) {
        latestTrouble = List.of(new Note(
                Sign.WARNING, texts().get("notify.undelivered-at", texts().dayAndClock(Instant.now()), sentence)));
        warn(title, sentence);
    }

    private void warn(String title, String sentence) {
        Runnable show = () -> show(Sign.WARNING, title, sentence, () -> {});
        if (stage.isShowing()) {
            show.run();
        } else {
            // Settings are read, and the first session starts, just before the window shows.
            stage.addEventHandler(WindowEvent.WINDOW_SHOWN, shown -> Platform.runLater(show));
        }
    }

    private void show(Sign sign, String title, String sentence, Runnable onClick) {
        if (!stage.isShowing()) {
            return;
        }
        Label heading = Nodes.label(title, "heading");
        heading.setGraphic(new SignIcon(sign));
        heading.setGraphicTextGap(7);
        VBox content = Nodes.styled(new VBox(heading, Nodes.label(PlainText.oneLine(sentence), "sentence")), "notice");
        content.setId("notice");
        if (desktop && (stage.isIconified() || !stage.isFocused())) {
            corner.show(content, sign.tone(), onClick);
        } else if (!stage.isIconified()) {
            content.sceneProperty().addListener((property, old, scene) -> forbidBitmaps(content));
            Notifications.create()
                    .owner(stage)
                    // Not over Apply, where a click meant for a fading notice would approve a fix.
                    .position(Pos.BOTTOM_CENTER)
                    .graphic(content)
                    .styleClass(sign.tone().styleClass())
                    .hideAfter(SHOWN_FOR)
                    .onAction(event -> onClick.run())
                    .show();
        }
    }

    /** ControlsFX leaves each notice cached as a bitmap, which JavaFX's pool then holds until memory runs out. */
    private static void forbidBitmaps(Node content) {
        Stream.<Node>iterate(content, Objects::nonNull, Node::getParent)
                .forEach(node -> node.cacheProperty().addListener((property, was, cached) -> node.setCache(false)));
    }
}
