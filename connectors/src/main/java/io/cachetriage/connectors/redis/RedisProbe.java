package io.cachetriage.connectors.redis;

import io.cachetriage.connectors.net.Route;
import io.cachetriage.connectors.probe.ActivityTail;
import io.cachetriage.connectors.probe.Moment;
import io.cachetriage.connectors.probe.Poll;
import io.cachetriage.connectors.probe.Probe;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.key.Redactor;
import io.cachetriage.core.model.observation.KeySample;
import io.cachetriage.core.model.observation.RedisReading;
import io.cachetriage.core.model.observation.Source;
import io.cachetriage.core.model.observation.SourceStatus;
import io.cachetriage.core.model.sampling.KeyAccess;
import io.cachetriage.core.model.sampling.KeyStreams;
import io.cachetriage.core.model.sampling.KeyTally;
import io.cachetriage.core.model.sampling.TrafficTally;
import io.cachetriage.core.registry.Registry;
import io.cachetriage.core.target.Address;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Polls one Redis node: INFO, then the keys that were sampled since the last poll. */
public final class RedisProbe implements Probe<RedisReading> {

    private final Address address;
    private final RedisClients clients;
    private final KeyTally tally;
    private final TrafficTally traffic;
    private final ActivityTail activity;
    private final RedisDiscount discount = new RedisDiscount();
    private final KeySampler sampler = new KeySampler(this::open);
    private @Nullable RedisConnections connections;

    private RedisConnections.@Nullable Link link;
    private @Nullable Polled previous;
    private boolean restartUntold;
    private boolean plainInfo;
    private volatile boolean clustered;
    private volatile boolean replica;

    private record Polled(Info info, Moment at) {}

    public RedisProbe(Address address, Redactor redactor, boolean keySampling) {
        this(address, new RedisClients(Route.DIRECT), redactor, () -> Registry.NONE, keySampling, ActivityTail.NONE);
    }

    public RedisProbe(
            Address address,
            RedisClients clients,
            Redactor redactor,
            Supplier<Registry> registry,
            boolean keySampling,
            ActivityTail activity) {
        this.clients = clients;
        this.activity = activity;
        this.address = address;
        this.traffic = new TrafficTally(RedisCache.database(address));
        this.tally = new KeyTally(redactor, registry, traffic);
        sampler.setOn(keySampling);
    }

    public void setKeySampling(boolean on) {
        sampler.setOn(on);
    }

    public void setSampledNodes(int nodes) {
        tally.setSampledNodes(nodes);
    }

    public TrafficTally traffic() {
        return traffic;
    }

    /** As of the latest poll. */
    public boolean isClustered() {
        return clustered;
    }

    /** As of the latest poll. */
    public boolean isReplica() {
        return replica;
    }

    @Override
    public Poll<RedisReading> poll() {
        try {
            if (link == null || !link.connection().isOpen()) {
                disconnect();
                link = open();
            }
            RedisReading reading = read(link);
            return new Poll<>(
                    reading, List.of(new SourceStatus(Source.KEY_SAMPLING, address.hostAndPort(), sampler.problem())));
        } catch (RedisException error) {
            disconnect();

            throw failure(RedisProblems.of(error, address));
        }
    }

    private @Nullable RedisReading read(RedisConnections.Link current) {
        Info info = info(current);
        Polled now = new Polled(info, Moment.now());
        List<KeyAccess> accesses = sampler.drain();
        if (info.isSentinel()) {
            throw failure(Problem.IS_SENTINEL);
        }
        if (!info.has("keyspace_hits") || !info.has("keyspace_misses")) {
            throw failure(Problem.WRONG_PROTOCOL);
        }
        if (info.whole("loading") == 1) {
            throw failure(Problem.STARTING);
        }
        clustered = info.isClustered();
        if (replica != info.isReplica()) {
            replica = info.isReplica();
            sampler.forgetServer();
        }
        discount.add(
                activity.take(info.text("run_id"), Instant.ofEpochMilli(now.at().epochMillis())));
        InfoChange change = changeUntil(now);
        previous = now;
        if (change == null) {
            sampler.pace(InfoChange.firstLoad(info));
            return null;
        }
        change = discount.without(change);
        sampler.pace(change.load());
        traffic.count(change.interval(), change.reads(), change.stores(), sampler.problem());
        KeySample sample = tally.close(
                        new KeyStreams(
                                discount.without(accesses),
                                1,
                                List.of(),
                                0,
                                Map.of(),
                                change.reads(),
                                now.at().nanos() / 1000),
                        new MemoryUsageCheck(current.connection()))
                .sample();
        boolean restarted = restartUntold;
        restartUntold = false;
        return change.reading(restarted, sample);
    }

    /** Some proxies take no section. The usual ones lack only the command statistics. */
    private Info info(RedisConnections.Link current) {
        if (!plainInfo) {
            try {
                return new Info(current.connection().sync().info("all"));
            } catch (RedisCommandExecutionException refused) {
                if (RedisProblems.of(refused, address) == Problem.STARTING) {
                    throw refused;
                }
            }
        }
        Info plain = new Info(current.connection().sync().info());
        plainInfo = true;
        return plain;
    }

    private @Nullable InfoChange changeUntil(Polled now) {
        if (previous == null) {
            return null;
        }
        Info before = previous.info();
        Duration interval = now.at().since(previous.at());
        if (!now.info().text("run_id").equals(before.text("run_id"))) {
            restartUntold = true;
            sampler.forgetServer();
            // A process younger than the interval counted from zero within it. An older one took over with its own
            // past.
            if (interval == null || now.info().whole("uptime_in_seconds") > interval.toSeconds() + 1) {
                return null;
            }
            before = new Info("");
        }
        if (interval == null) {
            return null;
        }
        InfoChange change = new InfoChange(before, now.info(), interval);
        return change.countersWentBack() ? null : change;
    }

    private RedisConnections.Link open() {
        return connections().open();
    }

    /** Made on first use, so that loading the client does not hold up whoever builds the probe. */
    private synchronized RedisConnections connections() {

        if (connections == null) {
            connections = new RedisConnections(address, clients);
        }
        return connections;
    }

    private void disconnect() {
        if (link != null) {
            link.close();
            link = null;
        }
    }

    private Failure failure(Problem problem) {
        return RedisConnections.failure(problem, address);
    }

    @Override
    public void close() {
        sampler.close();
        disconnect();
        synchronized (this) {
            if (connections != null) {
                connections.close();
                connections = null;
            }
        }
    }
}
