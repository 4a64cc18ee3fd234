package io.cachetriage.core.model.sampling;

import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.observation.RecentMap;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows one database of one node across ticks, for the survey, which asks from another thread. */
public final class TrafficTally {
    private static final int MOST_PATTERNS = 512;
    private static final int MOST_HOT_KEYS = 64;
    private static final int MOST_PICKS = 512;
    private static final int PICKS_A_TICK = 128;

    /** Sampling often rests for a moment, and what it saw before still holds. */
    private static final int TICKS_UNTIL_UNSEEN = 15;

    private static final int TICKS_TO_SETTLE = 3;

    private final int database;
    private final Map<String, FlowTally> flows = new RecentMap<>(MOST_PATTERNS);
    private final Map<RawKey, FlowTally> hot = new RecentMap<>(MOST_HOT_KEYS);
    private final Deque<RawKey> picks = new ArrayDeque<>();
    private final SplittableRandom random = new SplittableRandom(1);
    private final Fading countedSeconds = new Fading();
    private final Fading countedReads = new Fading();
    private final Fading countedWrites = new Fading();
    private final Fading seenSeconds = new Fading();
    private final Fading sampledSeconds = new Fading();
    private final Fading sampledReads = new Fading();
    private double tickSeconds;
    private long tickReads;
    private @Nullable Problem problem;
    private @Nullable Problem lastProblem;
    private int blindTicks;
    private int seenTicks;

    public TrafficTally(int database) {
        this.database = database;
    }

    int database() {
        return database;
    }

    /** Begins a tick with what the node counted in it, and with why it is not being sampled, if so. */
    public synchronized void count(Duration interval, long reads, long writes, @Nullable Problem samplingProblem) {
        tickSeconds = interval.toNanos() / 1e9;
        tickReads = reads;
        problem = samplingProblem;
        lastProblem = problem == null ? lastProblem : problem;
        blindTicks = Math.min(TICKS_UNTIL_UNSEEN, blindTicks + 1);
        seenTicks = problem == null ? seenTicks : 0;
        Stream.of(countedSeconds, countedReads, countedWrites, seenSeconds, sampledSeconds, sampledReads)
                .forEach(Fading::fade);
        flows.values().forEach(FlowTally::fade);
        hot.values().forEach(FlowTally::fade);
        countedSeconds.add(tickSeconds);
        countedReads.add((double) reads);
        countedWrites.add((double) writes);
    }

    synchronized void add(Set<TrackedKey> active, List<TrackedKey> hottest, List<TrackedKey> reads) {
        if (reads.isEmpty() && (tickReads > 0 || problem != null)) {
            return;
        }
        blindTicks = 0;
        seenTicks = Math.min(TICKS_TO_SETTLE, seenTicks + 1);
        double scale = reads.isEmpty() ? 1 : Math.max(1, (double) tickReads / reads.size());
        seenSeconds.add(tickSeconds);
        sampledSeconds.add(tickSeconds / scale);
        sampledReads.add(reads.size());
        for (TrackedKey key : active) {
            if (key.raw.database() == database) {
                flows.computeIfAbsent(family(key), family -> new FlowTally(key.text))
                        .add(key, scale);
            }
        }
        hottest.stream()
                .filter(key -> key.raw.database() == database)
                .forEach(key -> hot.computeIfAbsent(key.raw, raw -> new FlowTally(key.text))
                        .add(key, scale));
        pick(reads);
    }

    /** Whether sampling has only just begun, or rests for a reason that tends to pass, so that waiting would tell more. */
    public synchronized boolean settling() {
        boolean passing = problem == null || problem == Problem.SERVER_BUSY;
        return passing && seenTicks < TICKS_TO_SETTLE && blindTicks < TICKS_UNTIL_UNSEEN;
    }

    public synchronized NodeTraffic snapshot() {
        double reads = countedReads.latelyPer(countedSeconds);
        double writes = countedWrites.latelyPer(countedSeconds);
        if (blindTicks == TICKS_UNTIL_UNSEEN || seenSeconds.usually() == 0 || problem == Problem.SWITCHED_OFF) {
            return new NodeTraffic(
                    reads,
                    writes,
                    Objects.requireNonNullElse(lastProblem, Problem.NOTHING_SEEN),
                    0,
                    0,
                    false,
                    Map.of(),
                    List.of(),
                    List.of());
        }
        Map<String, Flow> byExample = new HashMap<>();
        flows.values().forEach(flow -> byExample.merge(flow.example, flow.over(seenSeconds), Flow::plus));
        List<NodeTraffic.Hot> hottest = new ArrayList<>();
        hot.forEach((key, tally) -> {
            Flow flow = tally.over(seenSeconds);
            hottest.add(new NodeTraffic.Hot(new Bytes(key.name()), flow.reads(), flow.rebuild()));
        });
        return new NodeTraffic(
                reads,
                writes,
                null,
                sampledReads.usually(),
                sampledSeconds.usually(),
                flows.size() < MOST_PATTERNS,
                byExample,
                hottest,
                picks.stream().map(key -> new Bytes(key.name())).toList());
    }

    /** The survey tells more first words apart than the diagnosis, which turns those past its limit into a star. */
    private static String family(TrackedKey key) {
        String pattern = key.shape.pattern();
        int colon = key.text.indexOf(':');
        boolean lostWord = pattern.startsWith("*:")
                && colon > 0
                && key.text.chars().limit(colon).allMatch(Character::isLetter);
        return lostWord ? key.text.substring(0, colon) + pattern : pattern;
    }

    private void pick(List<TrackedKey> reads) {
        int count = Math.min(PICKS_A_TICK, reads.size());
        for (int i = 0; i < count; i++) {
            RawKey key = reads.get((int) ((i + random.nextDouble()) * reads.size() / count)).raw;
            if (key.database() == database) {
                picks.addLast(key);
            }
            if (picks.size() > MOST_PICKS) {
                picks.removeFirst();
            }
        }
    }
}
