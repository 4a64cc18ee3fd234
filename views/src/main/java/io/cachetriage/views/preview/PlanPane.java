package io.cachetriage.views.preview;

import io.cachetriage.core.fix.plan.Cost;
import io.cachetriage.core.fix.plan.Expiries;
import io.cachetriage.core.fix.plan.Plan;
import io.cachetriage.core.text.Figures;
import io.cachetriage.core.text.PlanText;
import io.cachetriage.themes.Tone;
import io.cachetriage.views.chart.Histogram;
import io.cachetriage.views.common.Figure;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Note;
import io.cachetriage.views.common.NoteList;
import io.cachetriage.views.common.PlainText;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.Texts;
import io.cachetriage.views.common.ViewContext;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** All that a plan would do and cost. */
final class PlanPane extends VBox {
    private final ViewContext context;
    private final Texts texts;
    private final PlanText words;

    /** Each listener is null where its step is not on offer. */
    PlanPane(Plan plan, ViewContext context, @Nullable Consumer<String> onDeclare, @Nullable Runnable onOneKeyFirst) {
        this.context = context;
        texts = context.texts();
        words = texts.wording().fixes().plans();
        setId("plan");
        getStyleClass().add("plan");
        VBox keys = Layouts.growing(Nodes.withId(Layouts.stack(section(texts.get("fix.keys"))), "plan-keys"));
        keys.setPrefWidth(0);
        keys.setMinWidth(0);
        if (onOneKeyFirst != null) {
            keys.getChildren().add(Nodes.button("plan-one-key", texts.get("preview.one-key"), onOneKeyFirst));
        }
        plan.groups().forEach(group -> keys.getChildren().add(new GroupPane(group, texts, onDeclare)));
        if (plan.groups().isEmpty()) {
            keys.getChildren().add(Nodes.paragraph(texts.get("preview.no-keys"), "muted"));
        }
        Optional.ofNullable(plan.defence())
                .ifPresent(defence -> keys.getChildren().add(new DefencePane(defence, texts)));
        getChildren().addAll(Nodes.paragraph(PlainText.oneLine(words.summary(plan))), figures(plan));
        Optional.ofNullable(plan.expiries()).ifPresent(expiries -> getChildren().add(histograms(expiries)));
        getChildren().add(Nodes.styled(new HBox(keys, costs(plan)), "columns"));
    }

    private Node figures(Plan plan) {
        Figures figures = texts.figures();
        Cost cost = plan.cost();
        return Nodes.styled(
                new FlowPane(
                        figure("preview.to-change", figures.number(plan.planned())),
                        figure("preview.skipped", figures.number(plan.tally().skipped())),
                        figure("preview.queries", figures.number((double) cost.dbQueries())),
                        figure("preview.time", figures.wholeSeconds(cost.time())),
                        figure(
                                "preview.undo",
                                texts.get(plan.kind().undoable() ? "preview.undo.possible" : "preview.undo.none"))),
                "facts");
    }

    private Node figure(String nameKey, String value) {
        Figure figure = new Figure();
        figure.show(texts.get(nameKey), value);
        return figure;
    }

    private Node histograms(Expiries expiries) {
        String bucket = texts.figures().duration(expiries.bucket());
        return Nodes.withId(
                Layouts.grid(
                        2,
                        List.of(
                                Layouts.card(
                                        Nodes.label(texts.get("preview.expiries.before", bucket), "heading"),
                                        new Histogram(context, expiries, expiries.before(), Tone.NEUTRAL)),
                                Layouts.card(
                                        Nodes.label(texts.get("preview.expiries.after", bucket), "heading"),
                                        new Histogram(context, expiries, expiries.after(), Tone.ACCENT)))),
                "plan-histograms");
    }

    private Node costs(Plan plan) {
        NoteList notes = NoteList.wrapping();
        notes.show(Stream.concat(
                        plan.cautions().stream().map(caution -> new Note(Sign.WARNING, words.caution(caution))),
                        words.costs(plan, texts::clock).stream().map(line -> new Note(Sign.INFO, line)))
                .toList());
        return Nodes.withId(
                Nodes.styled(Layouts.stack(section(texts.get("preview.costs")), notes), "costs"), "plan-costs");
    }

    private static Label section(String title) {
        return Nodes.label(title, "section");
    }
}
