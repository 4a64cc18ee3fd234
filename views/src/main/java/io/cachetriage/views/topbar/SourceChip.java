package io.cachetriage.views.topbar;

import io.cachetriage.core.observation.Source;
import io.cachetriage.core.text.Slug;
import io.cachetriage.views.common.Mark;
import io.cachetriage.views.common.MarkIcon;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.NotePopOver;
import javafx.scene.control.Button;

/** A source's state in a word, which opens to its sentences. */
final class SourceChip extends Button {
    private final MarkIcon icon = new MarkIcon(Mark.WAITING);
    private final NotePopOver popOver = new NotePopOver(this);

    SourceChip(Source source) {
        setId("chip-" + Slug.of(source));
        setMnemonicParsing(false);
        setGraphic(icon);
        getStyleClass().add("chip");
    }

    void show(ChipState state) {
        setText(state.text());
        icon.show(state.mark());
        Nodes.tone(this, state.mark().tone());
        popOver.setNotes(state.details());
    }
}
