package io.cachetriage.views.common;

import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/** A panel over a dimmed window, which Esc dismisses. It has no default button, so Enter approves nothing. */
public final class Sheet extends StackPane {
    public Sheet(String id, Region panel, Runnable dismiss) {
        setId(id);
        getStyleClass().add("scrim");
        getChildren().add(Nodes.styled(panel, "sheet"));
        setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                event.consume();
                dismiss.run();
            }
        });
    }

    /** However it is closed. */
    public void whenGone(Runnable action) {
        sceneProperty().addListener((property, old, scene) -> {
            if (scene == null) {
                action.run();
            }
        });
    }
}
