package io.cachetriage.views.common;

import org.kordamp.ikonli.javafx.FontIcon;

/** A mark's icon in its colour. */
public final class MarkIcon extends FontIcon {
    public MarkIcon(Mark mark) {
        getStyleClass().add("mark");
        show(mark);
    }

    public void show(Mark mark) {
        if (getIconCode() != mark.icon()) {
            setIconCode(mark.icon());
        }
        Nodes.tone(this, mark.tone());
    }
}
