package io.cachetriage.connectors.redis;

import io.cachetriage.connectors.redis.ScriptedReads.Glance;
import io.cachetriage.connectors.redis.Wire.Name;
import io.cachetriage.connectors.redis.Wire.Reply;
import io.cachetriage.core.activity.Activity;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.access.KeyVersion;
import io.cachetriage.core.fix.access.Value;
import io.cachetriage.core.model.key.Bytes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads deadlines and small values. MEMORY USAGE goes first, since it counts as no read and leaves a key's LRU standing
 * alone: a missing key then costs no miss, and a large value is not touched.
 */
final class KeyInspector {
    private static final Name MEMORY = Name.of("memory");
    private static final Name PEXPIRETIME = Name.of("pexpiretime");
    private static final Name PTTL = Name.of("pttl");
    private static final Name TIME = Name.of("time");
    private static final Name TYPE = Name.of("type");
    private static final Name GETRANGE = Name.of("getrange");
    private static final Name HLEN = Name.of("hlen");
    private static final Name HKEYS = Name.of("hkeys");
    private static final Name HVALS = Name.of("hvals");

    private static final Duration TTL_TOLERANCE = Duration.ofMillis(250);
    /** More than Redis spends on a key besides its name and value. */
    private static final int MOST_OVERHEAD = 256;

    private static final int FEWEST_FOR_SCRIPT = 150;

    private final Wire wire;
    private final Consumer<Activity> announcer;
    private final boolean sizes;
    private final boolean exactDeadlines;
    private final ScriptedReads script;
    private @Nullable Boolean scriptAllowed;
    /** Whether the last keys were many and mostly small, which is where the script pays. */
    private boolean manySmall;

    KeyInspector(Wire wire, String probeKey, Consumer<Activity> announcer) {
        this.wire = wire;
        this.announcer = announcer;
        sizes = wire.allows(MEMORY.with("USAGE", probeKey));
        announcer.accept(new Activity.CacheWork(1, 1, 0, 0));
        exactDeadlines = wire.allows(PEXPIRETIME.with(probeKey));
        script = new ScriptedReads(wire, exactDeadlines ? PEXPIRETIME : PTTL);
    }

    boolean seesSizes() {
        return sizes;
    }

    Duration tolerance() {
        return exactDeadlines ? Duration.ZERO : TTL_TOLERANCE;
    }

    long now() {
        Reply time = wire.send(TIME.with());
        return Long.parseLong(time.text(0)) * 1000 + Long.parseLong(time.text(1)) / 1000;
    }

    List<KeyState> inspect(List<Bytes> keys, Depth depth) {
        boolean many = keys.size() >= FEWEST_FOR_SCRIPT;
        List<KeyState> states = many && manySmall && allowsScript() ? byScript(keys, depth) : byCommands(keys, depth);
        long small = states.stream()
                .filter(state -> state.exists() && state.memory() <= largest(state.key(), depth))
                .count();
        manySmall = many && small > keys.size() / 2;
        return states;
    }

    private boolean allowsScript() {
        if (scriptAllowed == null) {
            scriptAllowed = sizes && script.isAllowed();
        }
        return scriptAllowed;
    }

    private List<KeyState> byScript(List<Bytes> keys, Depth depth) {
        long base = exactDeadlines ? 0 : now();
        announcer.accept(new Activity.CacheWork((long) ScriptedReads.MOST_READS_OF_ONE_KEY * keys.size(), 0, 0, 0));
        List<Glance> glances = script.read(keys, depth, key -> largest(key, depth));
        announceMisses(glances.stream()
                .filter(glance -> glance.memory() > 0 && glance.deadline() == KeyVersion.MISSING)
                .count());
        Map<Bytes, Value> hashes = hashes(
                IntStream.range(0, keys.size())
                        .filter(i -> glances.get(i).type().equals("hash"))
                        .mapToObj(keys::get)
                        .toList(),
                depth);
        List<KeyState> states = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            Glance glance = glances.get(i);
            Value value = glance.start() == null ? hashes.get(keys.get(i)) : new Value.Text(glance.start());
            states.add(new KeyState(
                    keys.get(i),
                    glance.deadline() < 0 ? glance.deadline() : base + glance.deadline(),
                    glance.memory(),
                    depth,
                    value != null && depth.covers(value) ? value : null));
        }
        return states;
    }

    private List<KeyState> byCommands(List<Bytes> keys, Depth depth) {
        Map<Bytes, Long> memory = memory(keys);
        Map<Bytes, Long> deadlines = deadlines(List.copyOf(memory.keySet()));
        List<Bytes> small = deadlines.keySet().stream()
                .filter(key -> memory.getOrDefault(key, 0L) <= largest(key, depth))
                .toList();
        Function<List<Bytes>, Map<Bytes, Value>> read = some -> values(some, depth, deadlines::remove);
        Map<Bytes, Value> values = EmptyStrings.confirmed(read.apply(small), Value::length, read);
        return keys.stream()
                .map(key -> new KeyState(
                        key,
                        deadlines.getOrDefault(key, KeyVersion.MISSING),
                        memory.getOrDefault(key, 0L),
                        depth,
                        values.get(key)))
                .toList();
    }

    private static long largest(Bytes key, Depth depth) {
        return 2L * key.length() + (depth == Depth.BRIEF ? 1L : 2L) * depth.bytes() + MOST_OVERHEAD;
    }

    /** Of the keys that may exist. */
    private Map<Bytes, Long> memory(List<Bytes> keys) {
        Map<Bytes, Long> memory = new LinkedHashMap<>();
        List<Reply> replies = sizes
                ? wire.send(keys.stream().map(key -> MEMORY.with("USAGE", key)).toList())
                : List.of();
        for (int i = 0; i < keys.size(); i++) {
            if (!sizes || !replies.get(i).isNil()) {
                memory.put(keys.get(i), sizes ? replies.get(i).number() : 0);
            }
        }
        return memory;
    }

    /** Of the keys that exist. */
    private Map<Bytes, Long> deadlines(List<Bytes> keys) {
        long base = exactDeadlines || keys.isEmpty() ? 0 : now();
        Map<Bytes, Long> deadlines = new LinkedHashMap<>();
        read(keys, (exactDeadlines ? PEXPIRETIME : PTTL)::with).forEach((key, reply) -> {
            if (reply.number() != KeyVersion.MISSING) {
                deadlines.put(key, reply.number() < 0 ? KeyVersion.NO_DEADLINE : base + reply.number());
            }
        });
        announceMisses(keys.size() - deadlines.size());
        return deadlines;
    }

    private void announceMisses(long misses) {
        if (misses > 0) {
            announcer.accept(new Activity.CacheWork(0, misses, 0, 0));
        }
    }

    private Map<Bytes, Value> values(List<Bytes> keys, Depth depth, Consumer<Bytes> onGone) {
        Map<Bytes, Reply> types = read(keys, TYPE::with);
        List<Bytes> gone = where(types, type -> type.text(0).equals("none"));
        announceMisses(gone.size());
        gone.forEach(onGone);
        Map<Bytes, Value> values = new HashMap<>();
        read(where(types, type -> type.text(0).equals("string")), key -> GETRANGE.with(key, 0, depth.bytes()))
                .forEach((key, reply) -> reply.strings().forEach(bytes -> values.put(key, new Value.Text(bytes))));
        values.putAll(hashes(where(types, type -> type.text(0).equals("hash")), depth));
        values.values().removeIf(value -> !depth.covers(value));
        return values;
    }

    private Map<Bytes, Value> hashes(List<Bytes> keys, Depth depth) {
        Map<Bytes, Value> values = new HashMap<>();
        Map<Bytes, Reply> lengths = read(keys, HLEN::with);
        List<Bytes> hashes = where(lengths, length -> !length.isNil() && length.number() <= depth.fields());
        Map<Bytes, Reply> names = read(hashes, HKEYS::with);
        read(hashes, HVALS::with).forEach((key, reply) -> {
            List<Bytes> fields = Objects.requireNonNull(names.get(key)).strings();
            List<Bytes> contents = reply.strings();
            if (fields.size() == contents.size() && !fields.isEmpty()) {
                Map<Bytes, Bytes> hash = new LinkedHashMap<>();
                IntStream.range(0, fields.size()).forEach(i -> hash.put(fields.get(i), contents.get(i)));
                values.put(key, new Value.Hash(hash));
            }
        });
        return values;
    }

    private Map<Bytes, Reply> read(List<Bytes> keys, Function<Bytes, Wire.Call> command) {
        Map<Bytes, Reply> answers = new LinkedHashMap<>();
        if (!keys.isEmpty()) {
            announcer.accept(new Activity.CacheWork(keys.size(), 0, 0, 0));
            List<Reply> replies = wire.send(keys.stream().map(command).toList());
            IntStream.range(0, keys.size()).forEach(i -> answers.put(keys.get(i), replies.get(i)));
        }
        return answers;
    }

    private static List<Bytes> where(Map<Bytes, Reply> replies, Predicate<Reply> test) {
        return replies.entrySet().stream()
                .filter(reply -> test.test(reply.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }
}
