package io.cachetriage.views.connect;

import atlantafx.base.theme.Styles;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import org.controlsfx.validation.ValidationMessage;
import org.controlsfx.validation.decoration.ValidationDecoration;

/** Shows a validation message in place of the field's hint, where it can be read without a mouse. */
final class HintDecoration implements ValidationDecoration {
    private final Map<Control, Label> hints = new LinkedHashMap<>();
    private final Map<Label, String> advice = new HashMap<>();
    private final Map<Control, String> errors = new HashMap<>();

    /** Fields may share a hint, which then shows the first of their errors. */
    void attach(Control field, Label hint) {
        hints.put(field, hint);
        advice.put(hint, hint.getText());
    }

    @Override
    public void removeDecorations(Control field) {
        errors.remove(field);
        refresh(field);
    }

    @Override
    public void applyValidationDecoration(ValidationMessage message) {
        errors.put(message.getTarget(), message.getText());
        refresh(message.getTarget());
    }

    @Override
    public void applyRequiredDecoration(Control field) {
        // The optional fields say so in their hints.
    }

    private void refresh(Control field) {
        Label hint = Objects.requireNonNull(hints.get(field));
        Optional<String> error = hints.keySet().stream()
                .filter(other -> hint.equals(hints.get(other)) && errors.containsKey(other))
                .findFirst()
                .map(errors::get);
        field.pseudoClassStateChanged(Styles.STATE_DANGER, errors.containsKey(field));
        hint.pseudoClassStateChanged(Styles.STATE_DANGER, error.isPresent());
        hint.setText(error.orElse(advice.get(hint)));
    }
}
