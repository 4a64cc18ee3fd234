package io.cachetriage.app;

import io.cachetriage.app.cli.Cli;
import io.cachetriage.app.cli.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.util.logging.LogManager;

/** Not an {@code Application}, so that JavaFX starts from the class path and only when a window is wanted. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws IOException {
        try (InputStream logging = Main.class.getResourceAsStream("logging.properties")) {
            LogManager.getLogManager().readConfiguration(logging);
        }
        System.exit(Cli.run(Terminal.ofProcess(), arguments));
    }
}
