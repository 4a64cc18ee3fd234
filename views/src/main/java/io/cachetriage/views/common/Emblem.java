package io.cachetriage.views.common;

import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.javafx.FontIcon;

/** A mark as a large icon on its colour. */
public final class Emblem extends StackPane {
    private final FontIcon icon = new FontIcon();

    public Emblem(Mark mark) {
        getStyleClass().add("emblem");
        getChildren().add(icon);
        show(mark);
    }

    public void show(Mark mark) {
        if (icon.getIconCode() != mark.icon()) {
            icon.setIconCode(mark.icon());
        }
        Nodes.tone(this, mark.tone());
    }
}
