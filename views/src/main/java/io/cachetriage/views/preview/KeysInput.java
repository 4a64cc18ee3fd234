package io.cachetriage.views.preview;

import io.cachetriage.core.fix.plan.Selection;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Texts;
import io.cachetriage.views.form.Choice;
import io.cachetriage.views.form.Form;
import io.cachetriage.views.form.TextInput;
import java.util.List;
import javafx.scene.layout.VBox;

/** The keys that a fix is for. They stay when another fix is chosen. */
final class KeysInput extends VBox {
    private final Choice<By> by;
    private final TextInput pattern;
    private final TextInput count;
    private final TextInput names;
    private List<String> given = List.of();

    private enum By {
        PATTERN,
        HOTTEST,
        NAME
    }

    KeysInput(Form form, Texts texts) {
        by = form.choice("keys", texts.get("fix.keys"), List.of(By.values()), way -> switch (way) {
            case PATTERN -> texts.get("fix.keys.matching");
            case HOTTEST -> texts.get("fix.keys.hottest");
            case NAME -> texts.get("fix.keys.named");
        });
        pattern = form.line("pattern", texts.get("fix.pattern")).code("goods:*");
        count = form.line("count", texts.get("fix.count")).set("10");
        names = form.lines("names", texts.get("fix.names"), 2).code("goods:7");
        getStyleClass().add("stack");
        getChildren().addAll(by, pattern, count, names);
        by.onChoice(this::arrange);
        arrange();
    }

    void set(Selection keys) {
        if (keys instanceof Selection.Named named) {
            by.set(By.NAME);
            given = named.names();
            names.set(String.join("\n", given));
        } else if (keys instanceof Selection.Hottest hottest) {
            by.set(By.HOTTEST);
            pattern.set(hottest.pattern());
            count.set(Integer.toString(hottest.count()));
        } else {
            by.set(By.PATTERN);
            pattern.set(keys.text());
        }
    }

    Selection get() {
        return switch (by.get()) {
            case PATTERN -> new Selection.Matching(pattern.needed());
            case HOTTEST -> new Selection.Hottest(pattern.needed(), count.number());
            // Spaces around a typed name are a slip; around one that Redis gave, they are part of it.
            case NAME ->
                new Selection.Named(
                        names.needed().equals(String.join("\n", given).strip()) ? given : names.lines());
        };
    }

    private void arrange() {
        Nodes.present(pattern, by.get() != By.NAME);
        Nodes.present(count, by.get() == By.HOTTEST);
        Nodes.present(names, by.get() == By.NAME);
    }
}
