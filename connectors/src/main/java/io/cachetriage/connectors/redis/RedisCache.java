package io.cachetriage.connectors.redis;

import io.cachetriage.connectors.redis.Wire.Name;
import io.cachetriage.core.access.CachePulse;
import io.cachetriage.core.access.CacheReader;
import io.cachetriage.core.access.Depth;
import io.cachetriage.core.access.KeyState;
import io.cachetriage.core.activity.Activity;
import io.cachetriage.core.guard.Pause;
import io.cachetriage.core.keys.Bytes;
import io.cachetriage.core.sampling.KeyAccess;
import io.cachetriage.core.target.Address;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads one Redis database for a fix or its preview. For one thread. */
public final class RedisCache implements CacheReader, AutoCloseable {
    private static final Name INFO = Name.of("info");
    private static final Duration SAMPLE = Duration.ofMillis(1_200);

    private final Address address;
    private final int database;
    private final boolean keySampling;
    private final RedisConnections connections;
    private final Wire wire;
    private final Consumer<Activity> announcer;
    private final KeyInspector inspector;

    /** The log is given each activity with the server's run id. */
    public RedisCache(Address address, boolean keySampling, BiConsumer<String, Activity> log) {
        this.address = address;
        this.keySampling = keySampling;
        database = Integer.parseInt(Objects.requireNonNullElse(address.database(), "0"));
        connections = new RedisConnections(address);
        try {
            wire = new Wire(connections, address);
            if (database != 0) {
                wire.send(Name.of("select").with(database));
            }
            String server = info().text("run_id");
            announcer = activity -> log.accept(server, activity);
            inspector = new KeyInspector(wire, announcer);
        } catch (RuntimeException failed) {
            connections.close();
            throw failed;
        }
    }

    public void announce(Activity activity) {
        announcer.accept(activity);
    }

    @Override
    public CachePulse pulse() {
        long started = System.nanoTime();
        Info info = info();
        Duration roundTrip = Duration.ofNanos(System.nanoTime() - started);
        return new CachePulse(
                info.text("run_id").isEmpty() ? address.hostAndPort() : info.text("run_id"),
                !info.text("role").equals("slave"),
                info.whole("cluster_enabled") == 1,
                info.whole("keyspace_hits"),
                info.whole("keyspace_misses"),
                info.keys(),
                info.whole("used_memory"),
                info.whole("maxmemory"),
                InfoChange.cpuSeconds(info),
                roundTrip);
    }

    @Override
    public long now() {
        return inspector.now();
    }

    @Override
    public Duration deadlineTolerance() {
        return inspector.tolerance();
    }

    @Override
    public boolean allowsCompareAndSet() {
        return ScriptedWrites.isAllowed(wire) || WatchedWrites.isAllowed(wire);
    }

    @Override
    public void scan(String word, Predicate<Bytes> visitor) {
        new KeyScanner(wire).scan(word, visitor);
    }

    @Override
    public List<KeyState> inspect(List<Bytes> keys, Depth depth) {
        return inspector.inspect(keys, depth);
    }

    @Override
    public @Nullable Map<Bytes, Integer> sampleReads() {
        KeySampler sampler = new KeySampler(connections::open);
        try (sampler) {
            sampler.setOn(keySampling);
            sampler.pace(InfoChange.firstLoad(info()));
            Pause.of(sampler.problem() == null ? SAMPLE : Duration.ZERO);
        }
        Map<Bytes, Integer> reads = new HashMap<>();
        for (KeyAccess access : sampler.drain()) {
            if (access.type() == KeyAccess.Type.READ && access.key().database() == database) {
                reads.merge(Bytes.of(access.key().bytes()), 1, Integer::sum);
            }
        }
        return reads.isEmpty() && sampler.problem() != null ? null : reads;
    }

    @Override
    public void close() {
        connections.close();
    }

    Wire wire() {
        return wire;
    }

    KeyInspector inspector() {
        return inspector;
    }

    private Info info() {
        return new Info(wire.send(INFO.with()).text(0));
    }
}
