package io.cachetriage.core.survey;

import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.key.Redactor;
import io.cachetriage.core.model.sampling.Flow;
import io.cachetriage.core.model.sampling.NodeTraffic;
import io.cachetriage.core.registry.Registry;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A keyspace in memory, with its traffic and a clock that its steps move on. */
final class Shelf implements Keyspace, InstantSource {
    static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
    private static final String NODE = "node";
    private static final int STEP = 100;

    final Random random = new Random(1);
    Instant now = START;
    Registry registry = Registry.NONE;
    Extent.Eviction eviction = Extent.Eviction.NONE;

    @Nullable
    Problem unseen;

    @Nullable
    Integer capacity;

    long passed;

    /** The TTL questions of each survey. */
    int ration = Integer.MAX_VALUE;

    private int asked;

    private final Map<KeyRef, Sighting> keys = new LinkedHashMap<>();
    private final Map<KeyRef, Bytes> values = new HashMap<>();
    private final Map<String, Flow> flows = new HashMap<>();
    private final List<NodeTraffic.Hot> hottest = new ArrayList<>();
    private final List<Bytes> picks = new ArrayList<>();
    private final Surveyor surveyor = new Surveyor(Effort.BACKGROUND, new Redactor(), this);
    private List<KeyRef> order = List.of();
    private int cursor;
    private boolean ends;

    /** TTLs are seconds after the start, and negative for none. */
    Shelf put(int count, IntFunction<String> name, IntToDoubleFunction ttl) {
        IntStream.range(0, count).forEach(i -> put(Bytes.utf8(name.apply(i)), ttl.applyAsDouble(i), 500));
        return this;
    }

    Shelf put(Bytes name, double ttl, long memory) {
        KeyRef ref = new KeyRef(NODE, name);
        if (keys.put(ref, new Sighting(ref, ttl < 0 ? null : START.plusMillis((long) (ttl * 1000)), memory)) == null) {
            order = List.of();
        }
        return this;
    }

    Shelf putSmall(int count, String prefix, String value, double ttl) {
        for (int i = 0; i < count; i++) {
            put(Bytes.utf8(prefix + i), ttl, 64);
            values.put(new KeyRef(NODE, Bytes.utf8(prefix + i)), Bytes.utf8(value));
        }
        return this;
    }

    /** Evenly over the ids from {@code from} up to {@code until}. */
    Shelf read(String prefix, int from, int until, double reads) {
        IntStream.range(0, 200).forEach(i -> picks.add(Bytes.utf8(prefix + random.nextInt(from, until))));
        return flow(prefix + from, reads, 0, 0);
    }

    Shelf flow(String example, double reads, double writes, double refills) {
        flows.put(example, new Flow(reads, writes, refills, 0, reads, writes, null));
        return this;
    }

    Shelf hot(String name, double reads) {
        hottest.add(new NodeTraffic.Hot(Bytes.utf8(name), reads, null));
        return flow(name, reads, 0, 0);
    }

    KeyReport survey() {
        double reads = flows.values().stream().mapToDouble(Flow::reads).sum();
        NodeTraffic traffic = unseen == null
                ? new NodeTraffic(reads, 0, null, 10 * reads, 10, true, flows, hottest, picks)
                : new NodeTraffic(reads, 0, unseen, 0, 0, false, Map.of(), List.of(), List.of());
        return surveyor.survey(this, () -> Map.of(NODE, traffic), registry, capacity);
    }

    List<KeyFinding> found(KeyFinding.Type type) {
        return survey().findings().stream()
                .filter(finding -> finding.type() == type)
                .toList();
    }

    @Override
    public Instant instant() {
        return now;
    }

    @Override
    public Extent begin() {
        if (order.isEmpty()) {
            order = new ArrayList<>(keys.keySet());
            Collections.shuffle(order, random);
        }
        ends = false;
        passed = 0;
        asked = 0;
        return extent();
    }

    @Override
    public Extent extent() {
        return new Extent(keys.size(), 1 << 20, 1 << 30, eviction, Set.of());
    }

    @Override
    public void rewind() {
        cursor = 0;
        ends = true;
    }

    @Override
    public Step next(int keysPerSecond) {
        List<KeyRef> step = order.subList(cursor, Math.min(order.size(), cursor + STEP));
        cursor = cursor + STEP >= order.size() ? 0 : cursor + STEP;
        now = now.plusMillis(1000L * STEP / keysPerSecond);
        passed += step.size();
        return new Step(ration == Integer.MAX_VALUE ? lookUp(step) : measure(step), step.size(), ends && cursor == 0);
    }

    @Override
    public int questionsLeft() {
        return ration == Integer.MAX_VALUE ? ration : ration - asked;
    }

    @Override
    public List<Sighting> measure(List<KeyRef> wanted) {
        return wanted.stream()
                .map(keys::get)
                .filter(Objects::nonNull)
                .map(key -> Sighting.ofSize(key.ref(), key.memory()))
                .toList();
    }

    @Override
    public List<Sighting> lookUp(List<KeyRef> wanted) {
        List<Sighting> found = wanted.stream()
                .limit(questionsLeft())
                .map(keys::get)
                .filter(Objects::nonNull)
                .toList();
        asked += found.size();
        return found;
    }

    @Override
    public Map<KeyRef, String> types(List<KeyRef> wanted) {
        return wanted.stream()
                .collect(Collectors.toMap(key -> key, key -> key.key().text().startsWith("queue") ? "list" : "string"));
    }

    @Override
    public @Nullable Map<KeyRef, Bytes> starts(List<KeyRef> strings, int length) {
        return eviction == Extent.Eviction.NONE ? values : null;
    }
}
