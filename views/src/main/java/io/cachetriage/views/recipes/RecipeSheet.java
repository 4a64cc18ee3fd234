package io.cachetriage.views.recipes;

import atlantafx.base.theme.Styles;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.model.recipe.FixSettings;
import io.cachetriage.views.common.EmptyPage;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Note;
import io.cachetriage.views.common.NoteList;
import io.cachetriage.views.common.Sheet;
import io.cachetriage.views.common.Sheets;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.Texts;
import io.cachetriage.views.common.ViewContext;
import io.cachetriage.views.form.Form;
import io.cachetriage.views.form.Mistyped;
import io.cachetriage.views.ports.Session;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Edits the watched profile's recipes and switches, each with a live sample. */
public final class RecipeSheet {
    private final ViewContext context;
    private final Texts texts;
    private final Session session;
    private final Sheets sheets;
    private final Runnable afterwards;
    private final RecipeList list;
    private final SamplePane sample;
    private final Label title = Nodes.label("", "headline");
    private final StackPane body = Layouts.growing(new StackPane());
    private final NoteList status = Nodes.withId(NoteList.wrapping(), "recipe-status");
    private final Button delete;
    private final Button save;
    private final Sheet sheet;
    private boolean warned;

    public RecipeSheet(ViewContext context, Session session, Sheets sheets, Runnable afterwards) {
        this.context = context;
        this.session = session;
        this.sheets = sheets;
        this.afterwards = afterwards;
        texts = context.texts();
        sample = new SamplePane(context, session.fixes());
        list = new RecipeList(context, session, this::show, this::edited);
        delete = Nodes.button(
                "recipe-delete",
                texts.get("connect.delete"),
                Feather.TRASH_2,
                () -> list.chosen().ifPresent(this::delete));
        save = Nodes.styled(
                Nodes.button(
                        "recipe-save",
                        texts.get("connect.save"),
                        Feather.SAVE,
                        () -> list.chosen().ifPresent(this::save)),
                Styles.ACCENT);
        status.setPrefWidth(0);
        status.setAlignment(Pos.CENTER_LEFT);
        HBox buttons = Layouts.row(
                delete,
                Layouts.growing(status),
                Nodes.button("recipe-close", texts.get("sheet.close"), this::close),
                save);
        buttons.setMinHeight(Region.USE_PREF_SIZE);
        VBox main =
                Layouts.growing(Nodes.styled(Layouts.stack(title, body, Nodes.styled(buttons, "approval")), "editor"));
        main.setPrefWidth(0);
        sheet = new Sheet("recipe-sheet", Nodes.styled(new HBox(list, main), "wide"), this::close);
        sheet.leaveVerdictInView();
        sheet.whenGone(sample::stop);
        // A list view would keep Esc to itself.
        list.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getTarget() instanceof ListView) {
                sheet.getOnKeyPressed().handle(event);
            }
        });
        show(Optional.empty());
    }

    public void open() {
        sheets.open(sheet);
        list.chooseFirst();
    }

    private void show(Optional<Editor> chosen) {
        status.show(List.of());
        delete.setDisable(chosen.isEmpty());
        save.setDisable(chosen.isEmpty());
        title.setText(chosen.map(Editor::type).orElse(""));
        body.getChildren()
                .setAll(chosen.<Node>map(editor ->
                                Layouts.scrolling(Nodes.styled(Layouts.grid(2, List.of(editor, sample)), "recipe")))
                        .orElseGet(() -> new EmptyPage(
                                "no-recipes",
                                Sign.INFO,
                                texts.get("recipes.empty"),
                                texts.get("recipes.empty.advice"))));
        chosen.ifPresent(sample::take);
    }

    private void edited() {
        warned = false;
        status.show(List.of());
        list.refresh();
        list.chosen().ifPresent(sample::follow);
    }

    private void save(Editor editor) {
        try {
            String name = editor.name.text();
            store(
                    editor.replacement(),
                    editor,
                    name,
                    stored -> texts.get(
                            stored ? "recipes.saved" : "recipes.kept",
                            name,
                            session.profile().name()));
        } catch (Mistyped | Failure refused) {
            fail(refused);
        }
    }

    /** The fields keep what they hold, so saving again undoes this. */
    private void delete(Editor editor) {
        String name = editor.name.text();
        store(editor.removal(), editor, "", stored -> texts.get("connect.deleted", name));
    }

    private void store(
            UnaryOperator<FixSettings> edit, Editor editor, String newName, Function<Boolean, String> sentence) {
        context.errands()
                .fetch(
                        () -> session.editFixes(edit),
                        stored -> {
                            editor.savedAs(newName);
                            list.refresh();
                            status.show(List.of(new Note(stored ? Sign.GOOD : Sign.WARNING, sentence.apply(stored))));
                        },
                        this::fail);
    }

    private void fail(RuntimeException error) {
        status.show(List.of(new Note(Sign.BAD, Form.explain(error, texts))));
    }

    private void close() {
        if (list.hasUnsaved() && !warned) {
            warned = true;
            status.show(List.of(new Note(Sign.WARNING, texts.get("recipes.discard"))));
        } else {
            sheets.close(sheet);
            afterwards.run();
        }
    }
}
