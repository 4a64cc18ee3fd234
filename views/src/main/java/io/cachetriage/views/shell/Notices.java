package io.cachetriage.views.shell;

import io.cachetriage.core.fix.FixEntry;
import io.cachetriage.core.incident.Incident;
import io.cachetriage.core.text.FixText;
import io.cachetriage.core.text.IncidentText;
import io.cachetriage.views.common.Mark;
import io.cachetriage.views.common.MarkIcon;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.PlainText;
import io.cachetriage.views.common.Texts;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.controlsfx.control.Notifications;

/** ControlsFX notifications at the foot of the window. */
final class Notices {
    private static final javafx.util.Duration SHOWN_FOR = javafx.util.Duration.seconds(6);

    private final Stage stage;
    private final Texts texts;

    Notices(Stage stage, Texts texts) {
        this.stage = stage;
        this.texts = texts;
    }

    void opened(Incident incident, Runnable onClick) {
        IncidentText text = texts.wording().incidents();
        show(
                Mark.of(incident.kind()),
                texts.get("notice.opened", text.name(incident.kind()), texts.clock(incident.startedAt())),
                text.verdict(incident),
                onClick);
    }

    void interrupted(FixEntry entry, Runnable onClick) {
        FixText text = texts.wording().fixes();
        show(Mark.WARNING, texts.get("notice.interrupted", text.name(entry.kind())), text.outcome(entry), onClick);
    }

    void failed(RuntimeException error) {
        show(Mark.BAD, texts.get("notice.failed"), texts.explain(error), () -> {});
    }

    private void show(Mark mark, String title, String sentence, Runnable onClick) {
        if (!stage.isShowing() || stage.isIconified()) {
            return;
        }
        Label heading = Nodes.label(title, "heading");
        heading.setGraphic(new MarkIcon(mark));
        heading.setGraphicTextGap(7);
        VBox content = Nodes.styled(new VBox(heading, Nodes.label(PlainText.oneLine(sentence), "sentence")), "notice");
        Notifications.create()
                .owner(stage)

                // Not over Apply, where a click meant for a fading notice would approve a fix.
                .position(Pos.BOTTOM_CENTER)
                .graphic(Nodes.withId(content, "notice"))
                .styleClass(mark.tone().styleClass())
                .hideAfter(SHOWN_FOR)
                .onAction(event -> onClick.run())
                .show();
    }
}
