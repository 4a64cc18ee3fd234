package io.cachetriage.views.connect;

import io.cachetriage.core.target.Profile;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.PlainText;
import io.cachetriage.views.common.Texts;
import javafx.collections.ListChangeListener;
import javafx.scene.control.Button;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The saved profiles. Choosing one fills the form. */
final class SavedPane extends VBox {
    private boolean reloading;

    SavedPane(ConnectViewModel model, Texts texts) {
        ListView<Profile> list = Nodes.withId(new ListView<>(), "connect-profiles");
        list.setAccessibleText(texts.get("connect.profiles"));
        list.setPlaceholder(Nodes.paragraph(texts.get("connect.profiles.empty"), "caption"));
        list.setCellFactory(view -> new NameCell());
        list.getSelectionModel().selectedItemProperty().addListener((property, old, profile) -> {
            // A reload moves the selection too, and must not wipe what has been typed.
            if (profile != null && !reloading) {
                model.choose(profile);
            }
        });
        model.saved().addListener((ListChangeListener<Profile>) change -> {
            reloading = true;
            list.getItems().setAll(model.saved());
            list.getSelectionModel().clearSelection();
            model.saved().stream().filter(model::isLoaded).forEach(list.getSelectionModel()::select);
            reloading = false;
        });
        Button add = Nodes.button("connect-new", texts.get("connect.new"), Feather.PLUS, () -> {
            list.getSelectionModel().clearSelection();
            model.startNew();
        });
        Button delete = Nodes.button(
                "connect-delete",
                texts.get("connect.delete"),
                Feather.TRASH_2,
                () -> model.delete(list.getSelectionModel().getSelectedItem()));
        delete.disableProperty()
                .bind(list.getSelectionModel().selectedItemProperty().isNull());
        getStyleClass().addAll("stack", "saved");
        getChildren()
                .addAll(
                        Nodes.label(texts.get("connect.profiles"), "heading"),
                        Layouts.growing(list),
                        Layouts.row(add, delete));
    }

    private static final class NameCell extends ListCell<Profile> {
        NameCell() {
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(@Nullable Profile profile, boolean empty) {
            super.updateItem(profile, empty);
            setText(empty || profile == null ? null : PlainText.oneLine(profile.name()));
        }
    }
}
