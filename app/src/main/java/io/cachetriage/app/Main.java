package io.cachetriage.app;

import io.cachetriage.app.cli.Cli;
import io.cachetriage.app.cli.Terminal;

/** Not an {@code Application}, so that JavaFX starts from the class path and only when a window is wanted. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(Cli.run(Terminal.ofProcess(), arguments));
    }
}
