package io.cachetriage.views.connect;

import atlantafx.base.controls.ToggleSwitch;
import io.cachetriage.core.model.observation.Source;
import io.cachetriage.core.model.recipe.Writes;
import io.cachetriage.core.target.Sensitivity;
import io.cachetriage.core.target.Server;
import io.cachetriage.core.text.Slug;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Texts;
import io.cachetriage.views.form.Form;
import java.io.File;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.stage.FileChooser;
import org.controlsfx.validation.ValidationResult;
import org.controlsfx.validation.ValidationSupport;
import org.controlsfx.validation.Validator;
import org.kordamp.ikonli.feather.Feather;

/** The fields of a profile, each checked as it is typed. */
final class FormPane extends GridPane {
    private final ConnectForm form;
    private final Texts texts;
    private final Map<Field, TextField> inputs = new EnumMap<>(Field.class);
    private final ValidationSupport validation = new ValidationSupport();
    private final HintDecoration decoration = new HintDecoration();

    FormPane(ConnectForm form, Texts texts) {
        this.form = form;
        this.texts = texts;
        getStyleClass().add("form");
        validation.setValidationDecorator(decoration);
        Button browse = Nodes.button("connect-browse", texts.get("connect.browse"), Feather.FOLDER, this::browse);
        ToggleSwitch sampling = Nodes.toggleSwitch(
                "connect-key-sampling", texts.wording().status().name(Source.KEY_SAMPLING));
        sampling.selectedProperty().bindBidirectional(form.keySampling());

        ToggleSwitch keychain = Nodes.toggleSwitch("connect-keychain", texts.get("connect.keychain"));
        keychain.selectedProperty().bindBidirectional(form.keychain());
        addFields(
                Field.NAME,
                Layouts.row(wide(Field.NAME), keychain, Nodes.unshrinkable(Nodes.label(keychain.getAccessibleText()))));
        addFields(Field.REDIS, Layouts.row(wide(Field.REDIS), input(Field.REDIS_PASSWORD)));
        addFields(Field.MYSQL, Layouts.row(wide(Field.MYSQL), input(Field.MYSQL_PASSWORD)));
        addFields(Field.SLOW_LOG, Layouts.row(wide(Field.SLOW_LOG), browse));
        addFields(Field.SSH, Layouts.row(wide(Field.SSH)));
        addLine(
                sampling.getAccessibleText(),
                Layouts.row(
                        sampling,
                        Nodes.label(texts.get("connect.sampling")),
                        Layouts.spacer(),
                        Nodes.unshrinkable(Nodes.label(texts.get("connect.sensitivity"), "heading")),
                        sensitivityChoice()),
                texts.get("connect.sampling.hint"));
        List<Field> limits = List.of(Field.HIT_RATE, Field.MEMORY, Field.CONNECTIONS, Field.HOLD);
        validate(limits, addLine(texts.get("connect.alerts"), limitsRow(limits), texts.get("connect.alerts.hint")));
        validate(
                List.of(Field.CAPACITY),
                addLine(texts.get("screen.fixes"), fixesRow(), texts.get("connect.fixes.hint")));
        input(Field.MYSQL).setPromptText(Server.MYSQL.example());
        input(Field.REDIS).setPromptText(Server.REDIS.example());
    }

    TextField input(Field field) {
        return inputs.computeIfAbsent(field, this::newInput);
    }

    private TextField wide(Field field) {
        return Layouts.growing(input(field));
    }

    private TextField newInput(Field field) {
        TextField input = switch (field) {
            case REDIS_PASSWORD, MYSQL_PASSWORD -> passwordInput();
            case REDIS, MYSQL -> addressInput();
            default -> new TextField();
        };
        input.setId("connect-" + Slug.of(field));
        input.setAccessibleText(texts.get("connect.field", field));
        input.textProperty().bindBidirectional(form.text(field));
        return input;
    }

    private TextField passwordInput() {
        PasswordField input = new PasswordField();
        input.setPromptText(texts.get("connect.password"));
        return input;
    }

    // Not while typing: a password may hold an @, so half an address can look like a whole one.
    private TextField addressInput() {
        TextField input = new TextField() {
            @Override
            public void paste() {
                super.paste();
                form.hidePasswords();
            }
        };
        input.focusedProperty().addListener((property, was, focused) -> form.hidePasswords());
        return input;
    }

    private HBox limitsRow(List<Field> limits) {
        HBox row = Layouts.row();
        for (Field field : limits) {
            row.getChildren()
                    .add(Nodes.styled(
                            new HBox(
                                    Nodes.unshrinkable(Nodes.label(texts.get("connect.field", field))),
                                    Nodes.styled(input(field), "limit"),
                                    Nodes.unshrinkable(Nodes.label(
                                            texts.get(field == Field.HOLD ? "connect.seconds" : "connect.percent"),
                                            "muted"))),
                            "limit-group"));
        }
        return row;
    }

    private ComboBox<Sensitivity> sensitivityChoice() {
        ComboBox<Sensitivity> choice = Nodes.withId(
                Form.comboBox(List.of(Sensitivity.values()), each -> texts.get("sensitivity", each)),
                "connect-sensitivity");
        choice.setAccessibleText(texts.get("connect.sensitivity"));
        choice.setTooltip(Nodes.tip(texts.get("connect.sensitivity.about")));
        choice.valueProperty().bindBidirectional(form.sensitivity());
        return choice;
    }

    private HBox fixesRow() {
        ComboBox<Writes> writes = Nodes.withId(
                Form.comboBox(List.of(Writes.values()), each -> texts.get("writes.name", each)), "connect-writes");
        writes.setAccessibleText(texts.get("screen.fixes"));
        writes.valueProperty().bindBidirectional(form.writes());
        return Layouts.row(
                writes,
                Nodes.label(texts.get("connect.field", Field.CAPACITY)),
                Nodes.styled(input(Field.CAPACITY), "limit", "capacity"),
                Nodes.label(texts.get("connect.per-second"), "muted"));
    }

    private void addFields(Field named, HBox row) {
        validate(
                List.of(named),
                addLine(texts.get("connect.field", named), row, texts.get("connect.hint." + Slug.of(named))));
    }

    private Label addLine(String name, HBox row, String advice) {
        Label hint = Nodes.paragraph(advice, "caption", "hint");
        int line = getRowCount();
        addRow(line, Nodes.unshrinkable(Nodes.label(name, "heading")), row);
        add(hint, 1, line + 1);
        setHgrow(row, Priority.ALWAYS);
        return hint;
    }

    private void validate(List<Field> fields, Label hint) {
        hint.setId(input(fields.get(0)).getId() + "-hint");
        for (Field field : fields) {
            decoration.attach(input(field), hint);
            Validator<String> validator = (control, typed) -> form.problem(field, typed)
                    .map(why -> ValidationResult.fromError(control, why))
                    .orElseGet(ValidationResult::new);
            validation.registerValidator(input(field), false, validator);
        }
    }

    private void browse() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(texts.get("connect.field", Field.SLOW_LOG));
        File chosen = chooser.showOpenDialog(getScene().getWindow());
        if (chosen != null) {
            form.text(Field.SLOW_LOG).set(chosen.getPath());
        }
    }
}
