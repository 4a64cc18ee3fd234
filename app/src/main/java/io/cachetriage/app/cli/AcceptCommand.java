package io.cachetriage.app.cli;

import io.cachetriage.core.activity.Mark;
import java.time.Instant;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "accept",
        description = "Accept the present traffic as normal in the running watches: those of a target, or all.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class)
final class AcceptCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private TargetOptions options = new TargetOptions();

    AcceptCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        return Marking.send(
                terminal,
                options,
                Mark.accepted(Instant.now()),
                watches -> terminal.messages().get("mark.accepted-in", watches));
    }
}
