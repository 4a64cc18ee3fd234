package io.cachetriage.app.cli;

import io.cachetriage.app.desktop.Desktop;
import io.cachetriage.core.target.Profile;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "cachetriage",
        description = "Names cache penetration, breakdown and avalanche. Without a command, opens the console.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        footer = "%nPasswords may also come from CACHETRIAGE_REDIS_PASSWORD and CACHETRIAGE_MYSQL_PASSWORD.")
final class ConsoleCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private TargetOptions target = new TargetOptions();

    ConsoleCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        Profile profile = target.given() ? target.resolve(terminal) : null;
        Desktop desktop = new Desktop(terminal.profiles(), terminal.passwords(), terminal.locale());
        if (profile == null) {
            desktop.askForTarget();
        } else {
            desktop.watch(profile);
        }
        desktop.awaitClose();
        return ExitStatus.DONE;
    }
}
