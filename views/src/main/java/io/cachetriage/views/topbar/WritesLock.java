package io.cachetriage.views.topbar;

import io.cachetriage.core.model.recipe.Writes;
import io.cachetriage.themes.Tone;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Texts;
import javafx.scene.control.Label;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Whether the profile lets fixes write, or that one is writing now. */
final class WritesLock extends Label {
    private final Texts texts;
    private final FontIcon icon = Nodes.styled(new FontIcon(Feather.LOCK), "sign");

    WritesLock(Texts texts) {
        this.texts = texts;
        setId("read-only");
        setGraphic(icon);
        setMinWidth(USE_PREF_SIZE);
        getStyleClass().addAll("toned", "read-only");
    }

    void show(Writes writes, boolean fixing) {
        String text = fixing ? texts.get("top.fixing") : texts.get("top.writes", writes);
        if (!text.equals(getText())) {
            setText(text);
            setTooltip(Nodes.tip(texts.get("writes.about", writes)));
            icon.setIconCode(writes == Writes.NEVER ? Feather.LOCK : Feather.UNLOCK);
            Tone settled = writes == Writes.NEVER ? Tone.NEUTRAL : Tone.WARNING;
            Nodes.tone(this, fixing ? Tone.ACCENT : settled);
        }
    }
}
