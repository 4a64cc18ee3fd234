package io.cachetriage.views.drills;

import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.text.IncidentText;
import io.cachetriage.core.text.Slug;
import io.cachetriage.views.common.Emblem;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Note;
import io.cachetriage.views.common.NoteList;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.Texts;
import io.cachetriage.views.common.ViewContext;
import io.cachetriage.views.ports.DrillControl;
import java.util.List;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** One fault: what it does, what to look for, and its switch. */
final class DrillCard extends VBox {
    private static final PseudoClass RUNNING = PseudoClass.getPseudoClass("running");

    private final Kind kind;
    private final DrillControl drills;
    private final ViewContext context;
    private final Button button;
    private final FontIcon icon = new FontIcon(Feather.PLAY);
    private final Label state;
    private final NoteList problem = NoteList.wrapping();
    private boolean running;
    private boolean switching;

    DrillCard(Kind kind, DrillControl drills, ViewContext context) {
        this.kind = kind;
        this.drills = drills;
        this.context = context;
        Texts texts = context.texts();
        IncidentText text = texts.wording().incidents();
        String id = "drill-" + Slug.of(kind);
        button = Nodes.styled(Nodes.button(id, "", this::toggle), "toned");
        button.setGraphic(icon);
        state = Nodes.withId(Nodes.label("", "caption"), id + "-state");
        problem.setId(id + "-problem");
        VBox names = Layouts.growing(new VBox(Nodes.label(text.name(kind), "headline", "toned"), state));
        getStyleClass().addAll("card", "padded", Sign.of(kind).tone().styleClass());
        getChildren()
                .addAll(
                        Layouts.row(new Emblem(Sign.of(kind)), names, button),
                        Nodes.paragraph(texts.get("drill.does", kind)),
                        new VBox(
                                Nodes.label(texts.get("drill.look-for"), "heading"),
                                Nodes.paragraph(texts.get("drill.look-for", kind), "muted"),
                                problem));
    }

    void render() {
        Texts texts = context.texts();
        running = drills.running().contains(kind);
        pseudoClassStateChanged(RUNNING, running);
        button.setText(texts.get(running ? "drill.stop" : "drill.start"));
        icon.setIconCode(running ? Feather.SQUARE : Feather.PLAY);
        String settled = texts.get(running ? "drill.running" : "drill.idle");
        state.setText(switching ? texts.get("drill.switching") : settled);
    }

    // The button stays enabled meanwhile, or it would lose the keyboard's focus.
    private void toggle() {
        if (switching) {
            return;
        }
        Consumer<Kind> action = running ? drills::stop : drills::start;
        switching = true;
        render();
        context.errands()
                .run(
                        () -> action.accept(kind),
                        () -> settle(List.of()),
                        error -> settle(
                                List.of(new Note(Sign.BAD, context.texts().explain(error)))));
    }

    private void settle(List<Note> problems) {
        switching = false;
        problem.show(problems);
        render();
    }
}
