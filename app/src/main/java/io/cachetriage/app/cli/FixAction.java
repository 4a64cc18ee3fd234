package io.cachetriage.app.cli;

import io.cachetriage.connectors.fixes.LiveFixes;
import io.cachetriage.connectors.probe.Daemons;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.fix.Fixes;
import io.cachetriage.core.fix.guard.Run;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.Plan;
import io.cachetriage.core.model.recipe.FixSettings;
import io.cachetriage.core.model.recipe.Writes;
import io.cachetriage.core.target.Profile;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What every fix's command does with its request: preview it, print the plan, and apply it if told to. */
@Command(mixinStandardHelpOptions = true, versionProvider = Version.class)
abstract class FixAction implements Callable<Integer> {
    /** The name of a recipe that is given by options. */
    static final String UNSAVED = "command line";

    private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(5);

    private final Terminal terminal;

    @Spec
    private @Nullable CommandSpec command;

    @Mixin
    private TargetOptions target = new TargetOptions();

    @Option(names = "--apply", description = "Carry the plan out. Without this nothing is written.")
    private boolean apply;

    @Option(names = "--confirm", paramLabel = "NAME", description = "The profile's name, where its writes is typed.")
    private String confirm = "";

    @Option(names = "--max-keys", paramLabel = "N", description = "The most keys or rows (100000).")
    private int mostKeys = Plan.USUAL_MOST_KEYS;

    @Option(names = "--db-capacity", paramLabel = "N", description = "The reads a second that the database can take.")
    private @Nullable Integer capacity;

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    FixAction(Terminal terminal) {
        this.terminal = terminal;
    }

    abstract FixRequest request(Profile profile, Fixes fixes);

    final CommandLine.ParameterException misuse(String message) {
        return new CommandLine.ParameterException(
                Objects.requireNonNull(command).commandLine(),
                terminal.messages().get(message));
    }

    @Override
    public final Integer call() throws InterruptedException {
        FixPrinter printer = new FixPrinter(terminal, json);
        try (LiveFixes live = terminal.fixes()) {
            return run(live, new Login(terminal, live.tunnels()).complete(profile(), target.saved()), printer);
        } catch (Failure refusal) {
            printer.refused(refusal);
            throw refusal;
        }
    }

    private int run(LiveFixes live, Profile profile, FixPrinter printer) throws InterruptedException {
        try (Fixes fixes = live.of(() -> profile)) {
            Plan plan = fixes.preview(request(profile, fixes), mostKeys);
            printer.warnOfInterruption(fixes);
            boolean useless = plan.planned() == 0 && plan.defence() != null;
            if (!apply || useless) {
                printer.preview(plan);
                return useless ? ExitStatus.BAD_INPUT : ExitStatus.DONE;
            }
            Run run = fixes.apply(plan, confirm);
            try (CleanStop stop = new CleanStop(run::cancel)) {
                printer.started(plan);
                FixEntry entry = await(run, printer);
                printer.ended(plan, entry);
                return stop.finish(entry.complete() ? ExitStatus.DONE : ExitStatus.INCOMPLETE);
            }
        }
    }

    /** Without a profile to say otherwise, --apply is the approval. */
    private Profile profile() {
        Profile given = target.resolve(terminal);
        FixSettings settings = target.saved() ? given.fixes() : given.fixes().withWrites(Writes.CLICK);
        return given.withFixes(capacity == null ? settings : settings.withDatabaseCapacity(capacity));
    }

    private static FixEntry await(Run run, FixPrinter printer) throws InterruptedException {
        ScheduledExecutorService reporter = Executors.newSingleThreadScheduledExecutor(Daemons.named("progress"));
        try {
            Future<?> unused = reporter.scheduleWithFixedDelay(
                    () -> printer.progress(run.progress()),
                    BETWEEN_REPORTS.toMillis(),
                    BETWEEN_REPORTS.toMillis(),
                    TimeUnit.MILLISECONDS);
            return run.await();
        } finally {
            reporter.shutdownNow();
        }
    }
}
