package io.cachetriage.views.common;

import io.cachetriage.themes.Theme;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The theme and text size in force. */
public final class Appearance {
    private final ObjectProperty<Theme> theme = new SimpleObjectProperty<>(Theme.DARK);
    private final BooleanProperty roomy = new SimpleBooleanProperty();

    public ObjectProperty<Theme> themeProperty() {
        return theme;
    }

    public Theme theme() {
        return theme.get();
    }

    public void toggleTheme() {
        theme.set(theme().opposite());
    }

    /** True in a window large enough for larger text. */
    public BooleanProperty roomyProperty() {
        return roomy;
    }

    /** The size of text on canvases, which style sheets do not reach. */
    public double chartFontSize() {
        return roomy.get() ? 13 : 11;
    }
}
