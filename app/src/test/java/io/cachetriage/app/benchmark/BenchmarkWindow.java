package io.cachetriage.app.benchmark;

import io.cachetriage.app.desktop.FolderRuns;
import io.cachetriage.app.desktop.LiveConnections;
import io.cachetriage.app.reports.FileReports;
import io.cachetriage.connectors.fixes.LiveFixes;
import io.cachetriage.connectors.slowlog.SlowLogFiles;
import io.cachetriage.connectors.storage.profile.ProfileStore;
import io.cachetriage.connectors.storage.recording.RunReader;
import io.cachetriage.connectors.storage.runs.RunFolder;
import io.cachetriage.core.fix.guard.Timing;
import io.cachetriage.core.run.Retention;
import io.cachetriage.views.ports.Session;
import io.cachetriage.views.shell.ConsoleWindow;
import java.nio.file.Path;
import java.util.Locale;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.stage.Stage;

/** The real window on real files, wired as the product does it. */
record BenchmarkWindow(Stage stage, ConsoleWindow window, LiveFixes fixes, LiveConnections connections) {
    /** Starts JavaFX. Nothing is shown yet. */
    static BenchmarkWindow start() {
        Logger.getLogger("").setLevel(Level.WARNING);
        Path home = LauncherJvm.home();
        LiveFixes fixes = new LiveFixes(System.getenv(), Timing.USUAL);
        LiveConnections connections = new LiveConnections(new ProfileStore(home), fixes);
        Platform.startup(() -> {});
        return Hands.ask(() -> {
            Stage stage = new Stage();
            ConsoleWindow window = new ConsoleWindow(stage, connections, SlowLogFiles::read, Locale.ENGLISH);
            window.useRuns(new FolderRuns(RunFolder.in(home, Retention.USUAL)), RunReader::open, new FileReports(home));
            return new BenchmarkWindow(stage, window, fixes, connections);
        });
    }

    void show(Session session) {
        Platform.runLater(() -> window.show(session));
    }
}
