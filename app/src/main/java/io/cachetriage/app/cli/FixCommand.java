package io.cachetriage.app.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "fix",
        description = "Preview a fix, and with --apply carry it out.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class)
final class FixCommand {
    private FixCommand() {}

    static CommandLine of(Terminal terminal) {
        return new CommandLine(new FixCommand())
                .addSubcommand(new RenewCommand(terminal))
                .addSubcommand(new SpreadCommand(terminal))
                .addSubcommand(new WarmCommand(terminal))
                .addSubcommand(new ShieldCommand(terminal))
                .addSubcommand(new InvalidateCommand(terminal))
                .addSubcommand(new SwitchCommand(terminal))
                .addSubcommand(new UndoCommand(terminal))
                .addSubcommand(new JournalCommand(terminal))
                .addSubcommand(new CancelCommand(terminal));
    }
}
