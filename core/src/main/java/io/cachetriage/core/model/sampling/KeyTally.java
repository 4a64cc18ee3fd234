package io.cachetriage.core.model.sampling;

import io.cachetriage.core.model.key.KeyPatterns;
import io.cachetriage.core.model.key.KeyRole;
import io.cachetriage.core.model.key.Redactor;
import io.cachetriage.core.model.observation.FamilySample;
import io.cachetriage.core.model.observation.KeyActivity;
import io.cachetriage.core.model.observation.KeySample;
import io.cachetriage.core.model.observation.RecentMap;
import io.cachetriage.core.registry.Registry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns each tick's sampled accesses into a {@link KeySample}. Not thread-safe. */
public final class KeyTally {

    private static final int MOST_TRACKED_PATTERNS = 256;
    private static final int MOST_PATTERNS = 12;
    private static final int MOST_KEYS_PER_RANKING = 8;
    private static final int LONGEST_SHOWN = 200;

    private final TrackedKeys tracked;
    private final Map<String, PatternTally> tallies = new RecentMap<>(MOST_TRACKED_PATTERNS);
    private final KeyPatterns patterns;
    private final Supplier<Registry> registries;
    private final TrafficTally traffic;
    private volatile int sampledNodes = 1;
    private long tick;

    public KeyTally(Redactor redactor) {
        this(redactor, () -> Registry.NONE, new TrafficTally(0));
    }

    /** The registry says which further prefixes are secret. The traffic is told of each tick. */
    public KeyTally(Redactor redactor, Supplier<Registry> registries, TrafficTally traffic) {
        this.registries = registries;
        this.traffic = traffic;
        patterns = new KeyPatterns(redactor);
        tracked = new TrackedKeys(patterns);
    }

    /** How many nodes share the memory for keys, this one included. From any thread. */
    public void setSampledNodes(int nodes) {
        sampledNodes = nodes;
    }

    /** The family of a key as it may be shown, for a source that names a key outside the two streams. */
    public String pattern(RawKey key) {
        return cut(tracked.get(key).shape.pattern());
    }

    public KeyTick close(KeyStreams streams, SpotCheck spotCheck) {
        return new KeyTick(sample(streams.accesses(), streams.nodeReads(), 200, spotCheck), null, false);
    }

    private @Nullable KeySample sample(List<KeyAccess> accesses, long nodeReads, int mostChecks, SpotCheck spotCheck) {
        tick++;
        tracked.follow(registries.get());
        Set<TrackedKey> active = new LinkedHashSet<>();
        List<TrackedKey> reads = new ArrayList<>();
        Map<String, PatternTally> activeTallies = new HashMap<>();
        Function<TrackedKey, PatternTally> tallyOf = key -> activeTallies.computeIfAbsent(
                key.shape.pattern(), pattern -> tallies.computeIfAbsent(pattern, name -> new PatternTally(cut(name))));
        for (KeyAccess access : accesses) {
            TrackedKey key = tracked.get(access.key());
            long markersBefore = key.markers;
            key.apply(access, tick);
            active.add(key);
            if (access.type() == KeyAccess.Type.READ) {
                reads.add(key);
            } else if (key.markers > markersBefore) {
                tallyOf.apply(key).noteFailedLookup(key);
            }
        }
        List<TrackedKey> hottest = top(active, key -> key.reads).toList();
        List<TrackedKey> unknown =
                reads.stream().filter(key -> !key.latelyPresent(tick)).toList();
        List<TrackedKey> checked = evenlySpaced(unknown, mostChecks);
        check(Stream.concat(hottest.stream(), checked.stream()).toList(), spotCheck);

        excuseMarked(active);
        active.forEach(key -> tallyOf.apply(key).add(key, tick));
        checked.forEach(key -> tallyOf.apply(key).addChecked(key, (double) unknown.size() / checked.size(), tick));
        activeTallies.values().forEach(PatternTally::settleAbsentRange);
        unknown.forEach(key -> tallyOf.apply(key).noteRead(key, tick));

        List<FamilySample> activities =
                heaviest(activeTallies.values().stream().map(PatternTally::take).toList());
        List<KeyActivity> keys = notable(active, hottest);
        traffic.add(active, hottest, reads);
        active.forEach(TrackedKey::endTick);
        tracked.trim(sampledNodes);
        if (reads.isEmpty()) {
            return null;
        }
        double coverage = (double) reads.size() / Math.max(nodeReads, reads.size());
        return new KeySample(coverage, reads.size(), keys, activities);
    }

    private void check(List<TrackedKey> keys, SpotCheck spotCheck) {
        Map<RawKey, Long> sizes = spotCheck
                .ask(new SpotCheck.Questions(
                        keys.stream().map(key -> key.raw).collect(Collectors.toSet()), Set.of(), Set.of()))
                .sizes();
        for (TrackedKey key : keys) {
            Long size = sizes.get(key.raw);
            if (size == null) {
                continue;
            }
            if (size > 0) {
                key.foundPresent(tick);
            } else {
                key.foundMissing = true;
            }
        }
    }

    /** A key is not a failed lookup while a null marker for its id, under a key of its own, answers for it. */
    private void excuseMarked(Set<TrackedKey> active) {
        Set<Long> marked = active.stream()
                .filter(key -> key.shape.role() == KeyRole.NULL_MARKER && key.markers == 0 && key.latelyPresent(tick))
                .map(key -> key.shape.id())
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        active.stream()
                .filter(key -> key.foundMissing && marked.contains(key.shape.id()))
                .forEach(key -> key.foundMissing = false);
    }

    private List<KeyActivity> notable(Set<TrackedKey> active, List<TrackedKey> hottest) {
        return Stream.of(hottest.stream(), top(active, key -> key.duplicates), top(active, key -> key.misses(tick)))
                .flatMap(Function.identity())
                .distinct()
                .map(key -> new KeyActivity(
                        cut(patterns.safeName(key.text, key.shape)),
                        cut(key.shape.pattern()),
                        key.reads,
                        key.misses(tick),
                        key.duplicates,
                        key.latelyDeleted(tick),
                        key.absent(tick),
                        key.stampedeSeconds()))
                .toList();
    }

    private static List<FamilySample> heaviest(List<FamilySample> all) {
        // A miss weighs more than a hit: the patterns that reach the database must never be cut off the list.
        ToLongFunction<FamilySample> weight = activity -> activity.reads()
                + 20 * (activity.refills() + activity.duplicates() + activity.markers() + activity.unfilled());
        return all.stream()
                .filter(activity -> weight.applyAsLong(activity) > 0)
                .sorted(Comparator.comparingLong(weight).reversed())
                .limit(MOST_PATTERNS)
                .toList();
    }

    private static Stream<TrackedKey> top(Set<TrackedKey> keys, ToLongFunction<TrackedKey> figure) {
        return keys.stream()
                .filter(key -> figure.applyAsLong(key) > 1)
                .sorted(Comparator.comparingLong(figure).reversed())
                .limit(MOST_KEYS_PER_RANKING);
    }

    /** One pick from each equal stretch, at a varying offset so that a request's fixed order of reads cannot alias. */
    private List<TrackedKey> evenlySpaced(List<TrackedKey> reads, int most) {
        if (reads.size() <= most) {
            return reads;
        }
        SplittableRandom offsets = new SplittableRandom(tick);
        return IntStream.range(0, most)
                .mapToObj(i -> reads.get((int) ((i + offsets.nextDouble()) * reads.size() / most)))
                .toList();
    }

    private static String cut(String name) {
        return name.length() <= LONGEST_SHOWN ? name : name.substring(0, LONGEST_SHOWN) + "…";
    }
}
