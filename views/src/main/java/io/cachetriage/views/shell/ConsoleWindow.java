package io.cachetriage.views.shell;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.text.Wording;
import io.cachetriage.views.ports.Connections;
import io.cachetriage.views.ports.DrillControl;
import io.cachetriage.views.ports.Session;
import java.util.Locale;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;

/** The console's window. Construct it and call it on the FX thread. */
public final class ConsoleWindow {
    private final Stage stage;
    private final Wording wording;
    private final Label text = new Label();

    public ConsoleWindow(Stage stage, Connections connections, Wording wording, Locale locale) {
        this.stage = stage;
        this.wording = wording;
        stage.setScene(new Scene(new StackPane(text), 1280, 720));
    }

    public void showConnect() {
        stage.show();
    }

    public void showConnect(Profile prefilled) {
        text.setText(prefilled.name());
        stage.show();
    }

    public void showStarting() {
        stage.show();
    }

    public void show(Session session) {
        session.onSnapshot(snapshot ->
                Platform.runLater(() -> text.setText(wording.status().summary(snapshot))));
        stage.setOnHidden(event -> session.close());
        stage.show();
    }

    public void show(Session session, DrillControl drills) {
        show(session);
    }

    public void showFailure(Failure failure) {
        text.setText(wording.sentence(failure));
        stage.show();
    }
}
