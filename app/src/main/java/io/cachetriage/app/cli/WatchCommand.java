package io.cachetriage.app.cli;

import io.cachetriage.app.watching.LiveWatch;
import io.cachetriage.connectors.fixes.LiveFixes;
import io.cachetriage.connectors.notify.Notifier;
import io.cachetriage.connectors.storage.baseline.BaselineFile;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.Fixes;
import io.cachetriage.core.model.observation.Source;
import io.cachetriage.core.model.observation.SourceStatus;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.watch.Gate;
import io.cachetriage.core.watch.Watch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "watch",
        description = "Diagnose a live target without a window.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class)
final class WatchCommand implements Callable<Integer> {
    /** The address is right and the server is in trouble, which is what watching is for. */
    private static final Set<Problem> WORTH_WAITING_OUT = Set.of(
            Problem.TOO_MANY_CONNECTIONS,
            Problem.STARTING,
            Problem.SCRIPT_BUSY,
            Problem.OFF_ON_SERVER,
            Problem.LOG_TABLE_TOO_LARGE);

    private static final Set<Source> NEEDED = Set.of(Source.REDIS, Source.MYSQL, Source.SLOW_LOG);

    private final Terminal terminal;

    @Mixin
    private TargetOptions target = new TargetOptions();

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            converter = DurationOption.class,
            description = "Stop after this long, as in 10m.")
    private @Nullable Duration duration;

    @Mixin
    private RecordOptions recording = new RecordOptions();

    @Mixin
    private NotifyOptions notify = new NotifyOptions();

    @Option(
            names = "--fail-on",
            paramLabel = "KIND",
            // A comma alone, as two empty variables leave it, is refused. Split, it would switch the gate off.
            split = "(?<=[^,]),",
            splitSynopsisLabel = ",",
            converter = KindsOption.Converter.class,
            description = "Exit with 1 after an incident of these kinds, or of any.")
    private List<KindsOption> failOn = new ArrayList<>();

    @Option(
            names = "--grace",
            paramLabel = "TIME",
            converter = DurationOption.class,
            description = "Keep incidents that are over by then out of --fail-on.")
    private Duration grace = Duration.ZERO;

    @Option(names = "--json", description = "Print one JSON object a line.")
    private boolean json;

    WatchCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        Profile given = target.resolve(terminal);
        recording.check();
        try (Notifier notifier = notify.open(terminal, given);
                LiveFixes fixes = terminal.fixes()) {
            Profile profile = new Login(terminal, fixes.tunnels()).complete(given, target.saved());
            fixes.tunnels().open(profile.target());
            try (Fixes journal = fixes.of(() -> profile);
                    LiveWatch watch = new LiveWatch(
                            profile,
                            fixes,
                            journal,
                            notifier,
                            new BaselineFile(terminal.dataFolder(), profile.target()))) {
                return run(watch);
            }
        }
    }

    /** The first source that keeps a watch from starting. */
    static Optional<SourceStatus> obstacle(List<SourceStatus> statuses) {
        return statuses.stream()
                .filter(status -> !status.works()
                        && NEEDED.contains(status.source())
                        && !WORTH_WAITING_OUT.contains(status.problem())
                        && !status.hasWorkingPeer(statuses))
                .findFirst();
    }

    private int run(LiveWatch watch) throws InterruptedException {
        SourceStatus obstacle = obstacle(watch.connect()).orElse(null);
        if (obstacle != null) {
            terminal.err().println(terminal.wording().status().describe(obstacle));
            return ExitStatus.of(Objects.requireNonNull(obstacle.problem()));
        }
        Gate gate =
                new Gate(failOn.stream().flatMap(word -> word.kinds().stream()).collect(Collectors.toSet()), grace);
        watch.listen(gate);
        Watch.Listener printer = json ? new JsonPrinter(terminal) : new PlainPrinter(terminal);
        if (terminal.isInteractive()) {
            watch.listenUnmasked(printer);
        } else {
            watch.listen(printer);
        }
        watch.listen(timer(watch));
        try (CleanStop stop = new CleanStop(watch::stop)) {
            recording.start(watch, terminal);
            watch.run();
            watch.finish();
            return stop.finish(GateEnding.tell(gate, terminal));
        }
    }

    /** Stops at the end of the duration, or once nobody reads the output. */
    private Watch.Listener timer(LiveWatch watch) {
        long start = System.nanoTime();
        return (observation, snapshot) -> {
            // Ticks are a second apart, so the one nearest to the end is the last.
            boolean over = duration != null
                    && System.nanoTime() - start >= duration.minusMillis(500).toNanos();
            if (over || terminal.out().checkError()) {
                watch.stop();
            }
        };
    }
}
