package io.cachetriage.views.topbar;

import io.cachetriage.core.model.observation.Source;
import io.cachetriage.core.text.Slug;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.NotePopOver;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.SignIcon;
import javafx.scene.control.Button;

/** A source's state in a word, which opens to its sentences. */
final class SourceChip extends Button {
    private final SignIcon icon = new SignIcon(Sign.WAITING);
    private final NotePopOver popOver = new NotePopOver(this);

    SourceChip(Source source) {
        setId("chip-" + Slug.of(source));
        setMnemonicParsing(false);
        setGraphic(icon);
        getStyleClass().add("chip");
    }

    void show(ChipState state) {
        setText(state.text());
        icon.show(state.sign());
        Nodes.tone(this, state.sign().tone());
        popOver.setNotes(state.details());
    }
}
