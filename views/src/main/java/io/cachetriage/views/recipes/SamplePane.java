package io.cachetriage.views.recipes;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.fix.Fixes;
import io.cachetriage.core.fix.plan.Sample;
import io.cachetriage.themes.Tone;
import io.cachetriage.views.common.LatestErrand;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Note;
import io.cachetriage.views.common.NoteList;
import io.cachetriage.views.common.PlainText;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.Texts;
import io.cachetriage.views.common.ViewContext;
import io.cachetriage.views.form.Form;
import io.cachetriage.views.form.Mistyped;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** What a recipe would write, beside what is cached now. It follows the fields once the typing rests. */
final class SamplePane extends VBox {
    private final Texts texts;
    private final Fixes fixes;
    private final LatestErrand sampling;
    private final PauseTransition rest = new PauseTransition(javafx.util.Duration.millis(700));
    private final VBox entries = Layouts.stack();
    private final NoteList notes = NoteList.wrapping();

    SamplePane(ViewContext context, Fixes fixes) {
        this.fixes = fixes;
        texts = context.texts();
        sampling = new LatestErrand(context.errands());
        setId("recipe-sample");
        getStyleClass().add("stack");
        getChildren().addAll(Nodes.label(texts.get("sample.title"), "heading"), entries, notes);
    }

    void follow(Editor editor) {
        stop();
        entries.setDisable(true);
        rest.setOnFinished(event -> {
            if (editor.typingSql()) {
                say(Sign.WAITING, texts.get("sample.typing"));
                rest.playFromStart();
            } else {
                take(editor);
            }
        });
        rest.playFromStart();
    }

    void take(Editor editor) {
        stop();
        try {
            editor.trial(fixes)
                    .ifPresentOrElse(
                            trial -> {
                                say(Sign.WAITING, texts.get("sample.reading"));
                                sampling.fetch(trial, this::show, error -> say(Sign.BAD, texts.explain(error)));
                            },
                            () -> say(Sign.INFO, texts.get("sample.switch")));
        } catch (Mistyped | Failure incomplete) {
            say(Sign.INFO, Form.explain(incomplete, texts));
        }
    }

    void stop() {
        rest.stop();
        sampling.cancel();
    }

    private void show(Sample sample) {
        entries.setDisable(false);
        entries.getChildren()
                .setAll(
                        entry(texts.get("sample.written"), sample.written(), texts.get("sample.no-row")),
                        entry(texts.get("sample.cached"), sample.cached(), texts.get("sample.none-cached")));
        List<Note> all = new ArrayList<>();
        Optional.ofNullable(sample.mismatch())
                .ifPresent(mismatch -> all.add(new Note(Sign.BAD, texts.explain(mismatch))));
        if (!sample.columns().isEmpty()) {
            all.add(new Note(
                    Sign.INFO,
                    texts.get(
                            "sample.rows",
                            texts.figures().number(sample.rows()),
                            texts.wording().messages().list(sample.columns()))));
        }
        notes.show(all);
    }

    private void say(Sign sign, String sentence) {
        entries.getChildren().clear();
        notes.show(List.of(new Note(sign, sentence)));
    }

    private static Node entry(String title, Sample.@Nullable Entry entry, String whenNone) {
        VBox box = Nodes.styled(new VBox(Nodes.label(title, "caption")), "inset", "key-group");
        if (entry == null) {
            box.getChildren().add(Nodes.paragraph(whenNone, "muted"));
        } else {
            box.getChildren()
                    .addAll(
                            Nodes.paragraph(PlainText.oneLine(entry.key()), "code", "toned", Tone.ACCENT.styleClass()),
                            Nodes.paragraph(PlainText.oneLine(entry.value()), "code"));
        }
        return box;
    }
}
