package io.cachetriage.app.cli;

import io.cachetriage.connectors.fixes.LiveFixes;
import io.cachetriage.core.fix.Fixes;
import io.cachetriage.core.target.Profile;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "journal",
        description = "List a target's fixes, newest first.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class)
final class JournalCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private TargetOptions target = new TargetOptions();

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    JournalCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Profile profile = target.resolve(terminal);
        try (LiveFixes live = terminal.fixes();
                Fixes fixes = live.of(() -> profile)) {
            new FixPrinter(terminal, json).journal(fixes.journal());
        }
        return ExitStatus.DONE;
    }
}
