package io.cachetriage.connectors.redis;

import io.cachetriage.connectors.redis.streams.KeySampler;
import io.cachetriage.core.activity.Activity;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.access.RedisStatus;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.target.Address;
import io.lettuce.core.cluster.SlotHash;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Reads one database of one node for a fix or its preview. For one thread. */
final class RedisCache implements AutoCloseable {
    private static final String PROBE_KEY = "cachetriage:probe";

    private final int database;
    private final boolean keySampling;
    private final String probeKey;
    private final Wire wire;
    private final String runId;
    private final BiConsumer<String, Activity> log;
    private final KeyInspector inspector;
    private final KeyScanner scanner;
    private final boolean clustered;
    private final boolean readingRefreshesKeys;

    /** The log is given each activity with the node's run id. */
    RedisCache(Member member, RedisClients clients, boolean keySampling, BiConsumer<String, Activity> log) {
        this.keySampling = keySampling;
        this.log = log;
        database = database(member.address());
        probeKey = probeKey(member);
        wire = Wire.open(member.address(), clients);
        try {
            select(wire, database);
            Info info = wire.info();
            runId = info.text("run_id");
            clustered = info.isClustered();
            // A server that keeps its policy to itself may have any.
            readingRefreshesKeys = info.text("maxmemory_policy").matches("|.*l[rf]u")
                    && !(knowsNoTouch(info)
                            && wire.accepts(Wire.Name.of("client").with("NO-TOUCH", "ON")));
            scanner = new KeyScanner(wire);
            inspector = new KeyInspector(wire, probeKey, this::announce);
        } catch (RuntimeException failed) {
            wire.close();
            throw failed;
        }
    }

    /** A key that is never written, to try commands on. A cluster's node answers only for its own slots. */
    static String probeKey(Member member) {
        String key = PROBE_KEY;
        for (int i = 0; !member.slots().isEmpty() && !member.slots().get(SlotHash.getSlot(key)); i++) {
            key = PROBE_KEY + ":" + i;
        }
        return key;
    }

    /** From Redis 7.2 on, a client can read and write without changing any key's LRU or LFU standing. */
    static boolean knowsNoTouch(Info info) {
        return !info.text("redis_version").matches("|[1-6]\\..*|7\\.[01]\\..*");
    }

    void announce(Activity activity) {
        log.accept(runId, activity);
    }

    RedisStatus pulse() {
        long started = System.nanoTime();
        Info info = wire.fullInfo();
        Duration roundTrip = Duration.ofNanos(System.nanoTime() - started);
        return new RedisStatus(
                info.text("run_id").isEmpty() ? wire.address().hostAndPort() : info.text("run_id"),
                !info.isReplica(),
                info.cacheHits(),
                info.whole("keyspace_misses"),
                info.keys(),
                info.whole("used_memory"),
                info.whole("maxmemory"),
                info.text("maxmemory_policy").matches("(?:allkeys|volatile)-.*"),
                info.cpuSeconds(),
                roundTrip);
    }

    long now() {
        return inspector.now();
    }

    Duration deadlineTolerance() {
        return inspector.tolerance();
    }

    boolean allowsCompareAndSet() {
        return ScriptedWrites.isAllowed(this) || WatchedWrites.isAllowed(wire, probeKey);
    }

    List<KeyState> inspect(List<Bytes> keys, Depth depth) {
        return inspector.inspect(keys, depth);
    }

    KeySampler startSampler() {
        KeySampler sampler = new KeySampler(wire::another, wire.largeValues());
        sampler.sampleThroughout();
        sampler.setOn(keySampling);
        sampler.pace(wire.info().load());
        return sampler;
    }

    boolean scan(String word, Predicate<Bytes> visitor) {
        return scanner.scan(word, visitor);
    }

    boolean readingRefreshesKeys() {
        return readingRefreshesKeys;
    }

    boolean isClustered() {
        return clustered;
    }

    String probeKey() {
        return probeKey;
    }

    String runId() {
        return runId;
    }

    int database() {
        return database;
    }

    Wire wire() {
        return wire;
    }

    KeyInspector inspector() {
        return inspector;
    }

    @Override
    public void close() {
        wire.close();
    }

    static int database(Address address) {
        return Integer.parseInt(Objects.requireNonNullElse(address.database(), "0"));
    }

    static void select(Wire wire, int database) {
        if (database == 0) {
            return;
        }
        try {
            wire.send(Wire.Name.of("select").with(database));
        } catch (Failure failure) {
            throw failure.problem() == Problem.REDIS_REJECTED ? wire.failure(Problem.UNKNOWN_DATABASE) : failure;
        }
    }
}
