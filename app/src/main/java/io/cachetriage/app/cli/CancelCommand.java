package io.cachetriage.app.cli;

import io.cachetriage.connectors.fixes.LiveFixes;
import io.cachetriage.core.fix.Fixes;
import io.cachetriage.core.target.Profile;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "cancel",
        description = "Ask a fix that another process runs to stop.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class)
final class CancelCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private TargetOptions target = new TargetOptions();

    @Parameters(index = "0", paramLabel = "ID", description = "The fix, as the journal names it.")
    private String id = "";

    CancelCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Profile profile = target.resolve(terminal);
        try (LiveFixes live = terminal.fixes();
                Fixes fixes = live.of(() -> profile)) {
            fixes.cancel(id);
        }
        terminal.out().println(terminal.messages().get("fix.cancelled", id));
        return ExitStatus.DONE;
    }
}
