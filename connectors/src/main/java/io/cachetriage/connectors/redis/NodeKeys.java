package io.cachetriage.connectors.redis;

import io.cachetriage.connectors.redis.Wire.Call;
import io.cachetriage.connectors.redis.Wire.Name;
import io.cachetriage.connectors.redis.Wire.Reply;
import io.cachetriage.connectors.redis.streams.LargeValues;
import io.cachetriage.core.activity.Activity;
import io.cachetriage.core.fix.access.KeyVersion;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.observation.RecentMap;
import io.cachetriage.core.model.sampling.SamplingBudget;
import io.cachetriage.core.survey.KeyRef;
import io.cachetriage.core.survey.Sighting;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Asks one node about keys. MEMORY USAGE, the deadline's command and TYPE take the same short time whatever a key holds,
 * and leave its LRU and LFU standing alone.
 */
final class NodeKeys {
    private static final Name MEMORY = Name.of("memory");
    private static final Name PEXPIRETIME = Name.of("pexpiretime");
    private static final Name PTTL = Name.of("pttl");
    private static final Name TYPE = Name.of("type");
    private static final Name GETRANGE = Name.of("getrange");

    /** A later deadline is as good as none, and would overflow a sum. */
    private static final long LONGEST_TTL_MILLIS = Duration.ofDays(100 * 365).toMillis();

    /** Each announcement is a write to a file, so a fast survey announces the reads of several steps at once. */
    private static final Duration AHEAD = Duration.ofMillis(50);

    private static final int STEPS_AHEAD = 5;

    private static final int MOST_TYPED = 256;

    private final Wire wire;
    private final NodeHealth health;
    private final Consumer<Activity> announcer;
    private final Map<Name, Boolean> allowed = new HashMap<>();
    private final QuestionRation ration;
    private final LargeValues largeValues;
    private final Map<Bytes, Boolean> typed = new RecentMap<>(MOST_TYPED);
    private long announcedAhead;
    private long announcedNanos = System.nanoTime() - AHEAD.toNanos();

    NodeKeys(
            Wire wire,
            NodeHealth health,
            Consumer<Activity> announcer,
            QuestionRation ration,
            LargeValues largeValues) {
        this.ration = ration;
        this.largeValues = largeValues;
        this.wire = wire;
        this.health = health;
        this.announcer = announcer;
    }

    /** So that a grant counts from the next survey on. */
    void forgetDenials() {
        allowed.values().removeIf(allows -> !allows);
    }

    boolean sizesDenied() {
        return !allowed.getOrDefault(MEMORY, true);
    }

    /** Without TTLs. Where sizes are denied, every key is taken to exist. */
    List<Sighting> measure(List<Bytes> keys) {
        if (keys.isEmpty() || !allows(MEMORY.with("USAGE", keys.get(0)))) {
            return keys.stream().map(key -> Sighting.ofSize(ref(key), 0)).toList();
        }
        List<Reply> sizes =
                wire.send(keys.stream().map(key -> MEMORY.with("USAGE", key)).toList());
        List<Sighting> found = IntStream.range(0, keys.size())
                .filter(i -> !sizes.get(i).isNil())
                .mapToObj(i -> Sighting.ofSize(ref(keys.get(i)), sizes.get(i).number()))
                .toList();
        found.forEach(this::noteIfLargeString);
        return found;
    }

    /** A large collection is written a member at a time, so only a string makes MONITOR careful. */
    private void noteIfLargeString(Sighting sighting) {
        Bytes key = sighting.ref().key();
        if (sighting.memory() >= SamplingBudget.LARGE_VALUE_BYTES
                && !largeValues.seen()
                && ration.mayOverdraw()
                && typed.put(key, true) == null) {
            Map<Bytes, String> types = types(List.of(key));
            if (types == null || "string".equals(types.get(key))) {
                largeValues.sawString(sighting.memory());
            }
        }
    }

    private KeyRef ref(Bytes key) {
        return new KeyRef(wire.address().hostAndPort(), key);
    }

    /** Keys that were not just met by SCAN are first checked in a way that counts as no miss. */
    List<Sighting> lookUp(List<Bytes> keys) {
        List<Sighting> measured = measure(keys);
        Map<KeyRef, Long> sizes = new HashMap<>();
        measured.forEach(key -> sizes.put(key.ref(), key.memory()));
        return sight(measured.stream().map(key -> key.ref().key()).toList(), false).stream()
                .map(key -> new Sighting(key.ref(), key.deadline(), sizes.getOrDefault(key.ref(), 0L)))
                .toList();
    }

    List<Sighting> sight(List<Bytes> keys) {
        return sight(keys, true);
    }

    private List<Sighting> sight(List<Bytes> keys, boolean withSizes) {
        if (keys.isEmpty()) {
            return List.of();
        }
        boolean sizes = withSizes && allows(MEMORY.with("USAGE", keys.get(0)));
        ration.charge(keys.size());
        boolean absolute = health.knowsExpireTime() && allows(PEXPIRETIME.with(keys.get(0)));
        List<Call> calls = new ArrayList<>();
        keys.forEach(key -> calls.add((absolute ? PEXPIRETIME : PTTL).with(key)));
        if (sizes) {
            keys.forEach(key -> calls.add(MEMORY.with("USAGE", key)));
        }
        if (!absolute) {
            announceAhead(keys.size());
        }
        long now = System.currentTimeMillis();
        List<Reply> replies = wire.send(calls);
        List<Sighting> sightings = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            long reply = replies.get(i).number();
            if (reply != KeyVersion.MISSING) {
                long left = absolute ? reply - health.clockAheadMillis() - now : reply;
                Reply size = sizes ? replies.get(keys.size() + i) : null;
                sightings.add(new Sighting(
                        ref(keys.get(i)),
                        reply < 0 ? null : Instant.ofEpochMilli(now + Math.min(left, LONGEST_TTL_MILLIS)),
                        size == null || size.isNil() ? 0 : size.number()));
            }
        }
        if (sightings.size() < keys.size()) {
            announcer.accept(new Activity.CacheWork(0, keys.size() - sightings.size(), 0, 0));
        }
        sightings.forEach(this::noteIfLargeString);
        return sightings;
    }

    /** Null if that is denied. */
    @Nullable
    Map<Bytes, String> types(List<Bytes> keys) {
        Map<Bytes, Reply> replies = read(keys, TYPE::with);
        if (replies == null) {
            return null;
        }
        Map<Bytes, String> types = new HashMap<>();
        replies.forEach((key, reply) -> types.put(key, reply.text(0)));
        int before = types.size();
        if (types.values().removeIf("none"::equals)) {
            announcer.accept(new Activity.CacheWork(0, before - types.size(), 0, 0));
        }
        return types;
    }

    /** Null if that is denied, or if the node evicts by the standing that a read would change. */
    @Nullable
    Map<Bytes, Bytes> starts(List<Bytes> keys, int length) {
        Map<Bytes, Bytes> starts = health.evictsByUse() ? null : readStarts(keys, length);
        return starts == null
                ? null
                : EmptyStrings.confirmed(
                        starts,
                        Bytes::length,
                        empty -> Objects.requireNonNullElse(readStarts(empty, length), Map.of()));
    }

    private @Nullable Map<Bytes, Bytes> readStarts(List<Bytes> keys, int length) {
        Map<Bytes, String> types = types(keys);
        Map<Bytes, Reply> replies = types == null
                ? null
                : read(
                        keys.stream()
                                .filter(key -> "string".equals(types.get(key)))
                                .toList(),
                        key -> GETRANGE.with(key, 0, length - 1));
        if (replies == null) {
            return null;
        }
        Map<Bytes, Bytes> starts = new HashMap<>();
        replies.forEach((key, reply) -> reply.strings().forEach(start -> starts.put(key, start)));
        return starts;
    }

    private @Nullable Map<Bytes, Reply> read(List<Bytes> keys, Function<Bytes, Call> command) {
        Map<Bytes, Reply> answers = new HashMap<>();
        if (keys.isEmpty()) {
            return answers;
        }
        Call first = command.apply(keys.get(0));
        announcer.accept(new Activity.CacheWork(keys.size() + (allowed.containsKey(first.name()) ? 0 : 1), 0, 0, 0));
        if (!allows(first)) {
            return null;
        }
        ration.charge(keys.size());
        List<Reply> replies = wire.send(keys.stream().map(command).toList());
        IntStream.range(0, keys.size()).forEach(i -> answers.put(keys.get(i), replies.get(i)));
        return answers;
    }

    private void announceAhead(int reads) {
        boolean fast = System.nanoTime() - announcedNanos < AHEAD.toNanos();
        if (!fast || announcedAhead < reads) {
            announcedAhead = (fast ? STEPS_AHEAD : 1L) * reads;
            announcer.accept(new Activity.CacheWork(announcedAhead, 0, 0, 0));
            announcedNanos = System.nanoTime();
        }
        announcedAhead -= reads;
    }

    /** Tried alone the first time, so that a server that denies a command is not asked for every key. */
    private boolean allows(Call call) {
        return allowed.computeIfAbsent(call.name(), name -> wire.allows(call));
    }
}
