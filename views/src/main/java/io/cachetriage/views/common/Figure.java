package io.cachetriage.views.common;

import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** A value under its name. */
public final class Figure extends VBox {
    private final Label name = Nodes.label("", "caption");
    private final Label value;

    public Figure(String... valueStyles) {
        value = Nodes.styled(Nodes.label("", "value"), valueStyles);
        getChildren().addAll(name, value);
    }

    public void show(String newName, String newValue) {
        name.setText(newName);
        value.setText(newValue);
    }
}
