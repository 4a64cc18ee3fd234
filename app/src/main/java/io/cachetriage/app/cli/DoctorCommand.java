package io.cachetriage.app.cli;

import io.cachetriage.connectors.doctor.Doctor;
import io.cachetriage.connectors.ssh.Tunnels;
import io.cachetriage.core.doctor.Checkup;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.text.DoctorText;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "doctor",
        description = "Show what a target allows, what each lack costs, and the least privileges.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class)
final class DoctorCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private TargetOptions target = new TargetOptions();

    DoctorCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        try (Tunnels tunnels = new Tunnels(terminal.environment(), terminal.prompts())) {
            Profile given = target.resolve(terminal);
            boolean sureOfUser = target.saved() || given.target().redis().password() != null;
            Checkup checkup = new Doctor(tunnels)
                    .examine(new Login(terminal, tunnels).complete(given, target.saved()), sureOfUser);
            DoctorText text = terminal.wording().doctor();
            for (DoctorText.Line line : text.findings(checkup)) {
                terminal.out()
                        .println(terminal.messages().get(line.fine() ? "doctor.fine" : "doctor.lacking", line.text()));
            }
            terminal.out().println();
            terminal.out().println(text.script(checkup.grants()));
            return WatchCommand.obstacle(checkup.sources()).isPresent() ? ExitStatus.COULD_NOT_SEE : ExitStatus.DONE;
        }
    }
}
