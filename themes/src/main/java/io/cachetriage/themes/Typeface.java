package io.cachetriage.themes;

import java.net.URL;
import javafx.scene.text.Font;

/** The console's fonts. They come with TilesFX, so text takes the same room on every platform. */
public enum Typeface {
    REGULAR("OpenSans-Regular.ttf", "Open Sans"),
    STRONG("OpenSans-Semibold.ttf", "Open Sans Semibold"),
    CODE("Cousine-Regular.ttf", "Cousine");

    private final String file;
    private final String family;

    Typeface(String file, String family) {
        this.file = file;
        this.family = family;
    }

    /** Call it before the first text is styled. */
    public static void loadAll() {
        for (Typeface typeface : values()) {
            URL font = Typeface.class.getResource("/eu/hansolo/toolboxfx/font/" + typeface.file);
            Font.loadFont(font.toExternalForm(), 0);
        }
    }

    public Font at(double size) {
        return Font.font(family, size);
    }
}
