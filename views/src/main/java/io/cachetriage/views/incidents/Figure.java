package io.cachetriage.views.incidents;

import io.cachetriage.views.common.Nodes;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** A value under its name. */
final class Figure extends VBox {
    private final Label name = Nodes.label("", "caption");
    private final Label value;

    Figure(String... valueStyles) {
        value = Nodes.styled(Nodes.label("", "value"), valueStyles);
        getChildren().addAll(name, value);
    }

    void show(String newName, String newValue) {
        name.setText(newName);
        value.setText(newValue);
    }
}
