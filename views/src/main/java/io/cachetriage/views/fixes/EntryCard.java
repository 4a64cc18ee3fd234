package io.cachetriage.views.fixes;

import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.core.diagnosis.metrics.Vitals;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.core.text.FixText;
import io.cachetriage.views.common.Emblem;
import io.cachetriage.views.common.Figure;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Note;
import io.cachetriage.views.common.NoteList;
import io.cachetriage.views.common.PlainText;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One fix of the journal: how far it got, its effect, and the way back. */
final class EntryCard extends VBox {
    private final Texts texts;
    private final Emblem emblem = new Emblem(Sign.INFO);
    private final Label title = Nodes.withId(Nodes.withFullTextTip(Nodes.label("", "headline")), "entry-title");
    private final Label origin = Nodes.label("", "caption");
    private final Label outcome = Nodes.withId(Nodes.paragraph(""), "entry-outcome");
    private final Figure reads = new Figure();
    private final Figure hitRate = new Figure();
    private final NoteList notes = NoteList.wrapping();
    private final Button undo;
    private @Nullable FixEntry shown;

    EntryCard(Texts texts, Consumer<FixEntry> previewUndo) {
        this.texts = texts;
        undo = Nodes.button(
                "entry-undo",
                texts.get("entry.undo"),
                Feather.ROTATE_CCW,
                () -> previewUndo.accept(Objects.requireNonNull(shown)));
        VBox names = Layouts.growing(new VBox(title, origin));
        names.setPrefWidth(0);
        setId("entry");
        getStyleClass().addAll("card", "padded");
        getChildren()
                .addAll(
                        Layouts.row(emblem, names, undo),
                        outcome,
                        Nodes.withId(Nodes.styled(new HBox(reads, hitRate), "facts"), "entry-effect"),
                        notes);
    }

    static String title(FixEntry entry, Texts texts) {
        return PlainText.oneLine(
                texts.get("entry.title", texts.wording().fixes().name(entry.kind()), entry.subject()));
    }

    static Sign sign(FixEntry entry) {
        return switch (entry.state()) {
            case RUNNING -> Sign.WAITING;
            case FINISHED -> entry.complete() ? Sign.GOOD : Sign.WARNING;
            case CANCELLED -> Sign.OFF;
            case STOPPED, INTERRUPTED -> Sign.BAD;
        };
    }

    /** While it runs, which keep-alive does for long, the present stands in for the measurement after it. */
    void show(FixEntry entry, @Nullable Vitals present) {
        FixText words = texts.wording().fixes();
        shown = entry;
        emblem.show(sign(entry));
        title.setText(title(entry, texts));
        origin.setText(PlainText.oneLine(
                texts.get("entry.origin", entry.id(), entry.who(), texts.dayAndClock(entry.startedAt()))));
        outcome.setText(PlainText.oneLine(words.outcome(entry)));
        Vitals now = entry.state() == FixEntry.State.RUNNING ? present : null;
        showEffect(
                reads,
                Signal.DB_READS,
                entry.before().dbReadsPerSecond(),
                entry.after().dbReadsPerSecond(),
                now);
        showEffect(
                hitRate,
                Signal.HIT_RATE,
                entry.before().hitRate(),
                entry.after().hitRate(),
                now);
        List<Note> all = new ArrayList<>();
        if (entry.state() == FixEntry.State.INTERRUPTED) {
            all.add(new Note(Sign.WARNING, texts.get("entry.interrupted")));
        }
        words.reasons(entry.tally()).forEach(reason -> all.add(new Note(Sign.OFF, reason)));

        if (!entry.kind().undoable()) {
            all.add(new Note(Sign.INFO, words.plans().undo(entry.kind())));
        }
        notes.show(all);
        Nodes.present(undo, entry.undoable());
    }

    private void showEffect(
            Figure figure, Signal signal, @Nullable Double before, @Nullable Double after, @Nullable Vitals now) {
        String name = texts.wording().name(signal);
        String was = texts.figure(signal.unit(), before);
        if (now != null) {
            figure.show(
                    texts.get("entry.so-far", name),
                    texts.get("entry.change", was, texts.figure(signal.unit(), now.get(signal))));
        } else if (after == null) {
            figure.show(texts.get("entry.before", name), was);
        } else {
            figure.show(
                    texts.get("entry.effect", name),
                    texts.get("entry.change", was, texts.figure(signal.unit(), after)));
        }
    }
}
