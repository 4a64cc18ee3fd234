package io.cachetriage.views.fixes;

import atlantafx.base.theme.Styles;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Note;
import io.cachetriage.views.common.NoteList;
import io.cachetriage.views.common.Sheet;
import io.cachetriage.views.common.Sheets;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.Texts;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;

/** Asks before leaving would stop a fix. The safe answer has the keyboard. */
final class StopQuestion {
    private final Sheets sheets;
    private final Sheet sheet;
    private final Button stay;

    StopQuestion(Texts texts, Sheets sheets, List<FixEntry> running, Consumer<Boolean> onAnswer) {
        this.sheets = sheets;
        NoteList list = NoteList.wrapping();
        list.show(running.stream()
                .map(entry -> new Note(
                        Sign.WAITING,
                        texts.get(
                                "stop.entry",
                                EntryCard.title(entry, texts),
                                texts.wording().fixes().outcome(entry))))
                .toList());
        stay = Nodes.styled(
                Nodes.button("stop-stay", texts.get("stop.stay"), () -> answer(onAnswer, false)), Styles.ACCENT);
        Button leave = Nodes.button("stop-leave", texts.get("stop.leave"), () -> answer(onAnswer, true));
        VBox panel = Layouts.stack(
                Nodes.label(texts.get("stop.title"), "headline"),
                list,
                Nodes.paragraph(texts.get("stop.why"), "muted"),
                Layouts.row(Layouts.spacer(), leave, stay));

        sheet = new Sheet("stop-question", Nodes.styled(panel, "question"), stay::fire);
    }

    void ask() {
        sheets.open(sheet);
        stay.requestFocus();
    }

    private void answer(Consumer<Boolean> onAnswer, boolean leave) {
        sheets.close(sheet);
        onAnswer.accept(leave);
    }
}
