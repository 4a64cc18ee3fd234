package io.cachetriage.app.cli;

import io.cachetriage.connectors.fixes.LiveFixes;
import io.cachetriage.connectors.live.LiveFeed;
import io.cachetriage.connectors.storage.recording.RecordingWriter;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.observation.Source;
import io.cachetriage.core.observation.SourceStatus;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.text.Slug;
import io.cachetriage.core.watch.Gate;
import io.cachetriage.core.watch.Watch;
import java.nio.file.Path;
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
    private static final Set<Problem> WORTH_WAITING_OUT =
            Set.of(Problem.TOO_MANY_CONNECTIONS, Problem.STARTING, Problem.OFF_ON_SERVER, Problem.LOG_TABLE_TOO_LARGE);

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

    @Option(names = "--record", paramLabel = "FILE", description = "Write a recording for replay.")
    private @Nullable Path recording;

    @Option(
            names = "--fail-on",
            paramLabel = "KIND",
            split = ",",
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
        try (LiveFixes fixes = terminal.fixes()) {
            Profile profile = new Login(terminal, fixes.tunnels()).complete(given);
            fixes.tunnels().open(profile.target());
            try (LiveFeed feed = new LiveFeed(profile, fixes.tunnels(), fixes.activity())) {
                return run(feed, profile);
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

    private int run(LiveFeed feed, Profile profile) throws InterruptedException {
        SourceStatus obstacle = obstacle(feed.connect()).orElse(null);
        if (obstacle != null) {
            terminal.err().println(terminal.wording().status().describe(obstacle));
            return ExitStatus.of(Objects.requireNonNull(obstacle.problem()));
        }
        try (CleanStop stop = new CleanStop(feed::stop)) {
            return stop.finish(judge(watch(feed, profile)));
        }
    }

    private Gate watch(LiveFeed feed, Profile profile) throws InterruptedException {
        Gate gate =
                new Gate(failOn.stream().flatMap(word -> word.kinds().stream()).collect(Collectors.toSet()), grace);
        Watch watch = new Watch(feed, profile.alerts());
        long start = System.nanoTime();
        try (RecordingWriter writer = recording == null ? null : new RecordingWriter(recording, profile)) {
            if (writer != null) {
                watch.listen(writer);
            }
            watch.listen(gate);
            watch.listen(json ? new JsonPrinter(terminal) : new PlainPrinter(terminal));
            watch.listen((observation, snapshot) -> {
                // Ticks are a second apart, so the one nearest to the end is the last.
                boolean over = duration != null
                        && System.nanoTime() - start
                                >= duration.minusMillis(500).toNanos();
                if (over || terminal.out().checkError()) {
                    feed.stop();
                }
            });
            watch.run();
        }
        return gate;
    }

    private int judge(Gate gate) {
        return switch (gate.result()) {
            case PASSED -> ExitStatus.DONE;
            case BLIND -> throw new Failure(Problem.NOTHING_SEEN);
            case MATCHED -> {
                String kinds = gate.matched().stream().map(Slug::of).collect(Collectors.joining(", "));
                terminal.err().println(terminal.messages().get("gate.matched", kinds));
                yield ExitStatus.MATCHED;
            }
        };
    }
}
