package io.cachetriage.connectors.redis;

import io.cachetriage.connectors.net.Route;
import io.cachetriage.connectors.probe.NetworkProblems;
import io.cachetriage.core.activity.Activity;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.CacheReader;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.access.RedisStatus;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.target.Address;
import io.lettuce.core.cluster.SlotHash;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The nodes that take a target's writes, as one cache: each key goes to the node that serves it. For one thread. */
public final class Primaries implements CacheReader, AutoCloseable {
    /** Deadlines are worked out on one node's clock and kept on another's. */
    private static final Duration MOST_CLOCK_SKEW = Duration.ofSeconds(1);

    private final @Nullable Roster roster;
    private final List<Member> members;
    private final List<RedisCache> nodes = new ArrayList<>();
    private final PulseSum pulses = new PulseSum();

    /** The log is given each activity with the run id of the node that it concerns. */
    public Primaries(Address address, Route route, boolean keySampling, BiConsumer<String, Activity> log) {
        this(address, new RedisClients(route), keySampling, log);
    }

    public Primaries(Address address, RedisClients clients, boolean keySampling, BiConsumer<String, Activity> log) {
        roster = roster(address, clients);
        try {
            members = members(address, roster);
            members.forEach(member -> nodes.add(new RedisCache(member, clients, keySampling, log)));
            requireOneTime();
        } catch (RuntimeException failed) {
            close();
            throw failed;
        }
    }

    /** Null where the address's first host is the only primary. */
    static @Nullable Roster roster(Address address, RedisClients clients) {
        try (Wire seed = address.options().master() == null ? anySeed(address, clients) : null) {
            return seed == null || isClustered(seed) ? Roster.of(address, clients) : null;
        }
    }

    static List<Member> members(Address address, @Nullable Roster roster) {
        return roster == null
                ? List.of(new Member(address.nodes().get(0), true, false, new BitSet()))
                : primaries(roster);
    }

    /** For what concerns no single key. */
    public void announce(Activity activity) {
        nodes.stream()
                .min(Comparator.comparing(RedisCache::runId))
                .orElseThrow()
                .announce(activity);
    }

    public void announceRequest(@Nullable String key) {
        (key == null ? nodes.get(0) : owner(Bytes.utf8(key))).announce(new Activity.Request(key));
    }

    /** A deposed primary may go on taking writes for a while, so its group is asked too. */
    @Override
    public RedisStatus pulse() {
        if (roster != null && !primaries(roster).equals(members)) {
            throw new Failure(Problem.SERVER_CHANGED);
        }
        return pulses.of(nodes.stream().map(RedisCache::pulse).toList());
    }

    @Override
    public long now() {
        return nodes.get(0).now();
    }

    @Override
    public Duration deadlineTolerance() {
        return nodes.stream()
                .map(RedisCache::deadlineTolerance)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    @Override
    public Duration roundTrip() {
        return nodes.stream()
                .map(node -> node.wire().roundTrip())
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    @Override
    public boolean readingRefreshesKeys() {
        return nodes.stream().anyMatch(RedisCache::readingRefreshesKeys);
    }

    @Override
    public boolean allowsCompareAndSet() {
        return nodes.stream().allMatch(RedisCache::allowsCompareAndSet);
    }

    @Override
    public void scan(String word, Predicate<Bytes> visitor) {
        for (RedisCache node : nodes) {
            if (!node.scan(word, visitor)) {
                return;
            }
        }
    }

    @Override
    public List<KeyState> inspect(List<Bytes> keys, Depth depth) {
        return route(keys, key -> key, (node, own) -> node.inspect(own, depth));
    }

    @Override
    public @Nullable Map<Bytes, Integer> sampleReads() {
        return ReadSample.of(nodes);
    }

    @Override
    public void close() {
        nodes.forEach(RedisCache::close);
        if (roster != null) {
            roster.close();
        }
    }

    List<RedisCache> nodes() {
        return nodes;
    }

    /** Gives each node its share of the items, and returns the answers in the items' order. */
    <T, R> List<R> route(List<T> items, Function<T, Bytes> key, BiFunction<RedisCache, List<T>, List<R>> work) {
        if (nodes.size() == 1 && !items.isEmpty()) {
            return work.apply(nodes.get(0), items);
        }
        Function<T, RedisCache> owner = key.andThen(this::owner);
        Map<RedisCache, Iterator<R>> answers = new HashMap<>();
        items.stream()
                .collect(Collectors.groupingBy(owner, LinkedHashMap::new, Collectors.toList()))
                .forEach((node, own) -> answers.put(node, work.apply(node, own).iterator()));
        return items.stream()
                .map(item ->
                        Objects.requireNonNull(answers.get(owner.apply(item))).next())
                .toList();
    }

    private RedisCache owner(Bytes key) {
        if (nodes.size() == 1) {
            return nodes.get(0);
        }
        int slot = SlotHash.getSlot(key.array());
        for (int i = 0; i < nodes.size(); i++) {
            if (members.get(i).slots().get(slot)) {
                return nodes.get(i);
            }
        }
        throw new Failure(Problem.CLUSTER_UNSETTLED);
    }

    /** Each node's time must lie between two readings of the first node's. */
    private void requireOneTime() {
        for (RedisCache node : nodes.subList(1, nodes.size())) {
            long earliest = now() - MOST_CLOCK_SKEW.toMillis();
            long theirs = node.now();
            if (theirs < earliest || theirs > now() + MOST_CLOCK_SKEW.toMillis()) {
                throw new Failure(Problem.CLOCKS_DIFFER, node.wire().address().hostAndPort());
            }
        }
    }

    private static Wire anySeed(Address address, RedisClients clients) {
        List<Address> seeds = address.nodes();
        for (int i = 0; ; i++) {
            try {
                return Wire.open(seeds.get(i), clients);
            } catch (Failure failure) {
                if (i == seeds.size() - 1 || !NetworkProblems.isOutage(failure.problem())) {
                    throw failure;
                }
            }
        }
    }

    private static boolean isClustered(Wire seed) {
        Info info = seed.info();
        if (info.isSentinel()) {
            throw seed.failure(Problem.IS_SENTINEL);
        }
        return info.isClustered();
    }

    private static List<Member> primaries(Roster roster) {
        return roster.members().stream().filter(Member::primary).toList();
    }
}
