package io.cachetriage.connectors.live;

import io.cachetriage.connectors.mysql.MysqlProbe;
import io.cachetriage.connectors.probe.ActivityTail;
import io.cachetriage.connectors.probe.Poll;
import io.cachetriage.connectors.probe.Probe;
import io.cachetriage.connectors.redis.RedisProbe;
import io.cachetriage.connectors.slowlog.SlowLogProbe;
import io.cachetriage.connectors.storage.journal.ActivityLog;
import io.cachetriage.core.activity.DatabaseDiscount;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.keys.Redactor;
import io.cachetriage.core.observation.DatabaseReading;
import io.cachetriage.core.observation.Observation;
import io.cachetriage.core.observation.RedisReading;
import io.cachetriage.core.observation.SlowLogReading;
import io.cachetriage.core.observation.Source;
import io.cachetriage.core.observation.SourceStatus;
import io.cachetriage.core.target.Address;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.target.Target;
import io.cachetriage.core.watch.Feed;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The assembler: starts every source's poll at the same instant each second, and closes the tick with what came. */
public final class LiveFeed implements Feed {
    private static final Duration TICK = Duration.ofSeconds(1);
    private static final Duration TICK_DEADLINE = Duration.ofMillis(600);
    private static final Duration CONNECT_DEADLINE = Duration.ofSeconds(20);

    private final RedisProbe redisProbe;
    private final Poller<RedisReading> redis;
    private final @Nullable Poller<DatabaseReading> mysql;
    private final @Nullable Poller<SlowLogReading> slowLog;
    private final List<Poller<?>> pollers;
    private final ActivityTail activity;
    private final DatabaseDiscount discount = new DatabaseDiscount();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private long tickNanos = System.nanoTime() - TICK.toNanos();
    private Instant lastAt = Instant.EPOCH;
    private boolean slowLogOff;
    private String server = "";

    /** A feed that knows nothing of fixes. */
    public LiveFeed(Profile profile) {
        this(profile, () -> ActivityTail.NONE);
    }

    /** A feed that marks fixes, and leaves what they read and query out of its figures. */
    public LiveFeed(Profile profile, ActivityLog log) {
        this(profile, () -> log.tail(profile.target().redis()));
    }

    private LiveFeed(Profile profile, Supplier<ActivityTail> tails) {
        activity = tails.get();
        Target target = profile.target();
        Redactor redactor = new Redactor();
        redisProbe = new RedisProbe(target.redis(), redactor, profile.keySampling(), tails.get());
        redis = new Poller<>(Source.REDIS, target.redis().hostAndPort(), redisProbe);
        Address database = target.mysql();
        mysql = database == null
                ? null
                : new Poller<>(Source.MYSQL, database.hostAndPort(), new MysqlProbe(database, redactor));
        Path log = target.slowLog();
        slowLog = log == null ? null : new Poller<>(Source.SLOW_LOG, log.toString(), tail(log, redactor));
        pollers = Stream.<Poller<?>>of(redis, mysql, slowLog)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Makes first contact with every source and says how it went. A feed also works without this. */
    public List<SourceStatus> connect() throws InterruptedException {
        pollers.forEach(Poller::begin);
        long deadline = System.nanoTime() + CONNECT_DEADLINE.toNanos();
        for (Poller<?> poller : pollers) {
            poller.awaitFirst(deadline);
        }
        tickNanos = System.nanoTime();
        return statuses();
    }

    @Override
    public @Nullable Observation next() throws InterruptedException {
        // After a pause the missed ticks are a gap, not a rush to catch up.
        tickNanos = Math.max(tickNanos + TICK.toNanos(), System.nanoTime());
        if (stopped.await(tickNanos - System.nanoTime(), TimeUnit.NANOSECONDS)) {
            return null;
        }
        tickNanos = Math.max(tickNanos, System.nanoTime() - TICK.toNanos() / 10);
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        lastAt = now.isAfter(lastAt) ? now : lastAt.plusMillis(1);
        pollers.forEach(Poller::begin);
        long deadline = System.nanoTime() + TICK_DEADLINE.toNanos();
        Map<String, RedisReading> caches = byNode(redis, deadline);
        Map<String, DatabaseReading> databases = mysql == null ? Map.of() : byNode(mysql, deadline);
        SlowLogReading logged = slowLog == null ? null : slowLog.collect(deadline);
        databases.values().forEach(reading -> slowLogOff = reading.slowLogSeconds() == null);
        caches.values().forEach(reading -> server = reading.runId());
        return discount.apply(
                new Observation(lastAt, caches, databases, logged, statuses()), activity.take(server, now));
    }

    public void setKeySampling(boolean on) {
        redisProbe.setKeySampling(on);
    }

    /** Makes {@link #next()} return null from now on. Safe from any thread. */
    public void stop() {
        stopped.countDown();
    }

    @Override
    public void close() {
        stop();
        pollers.forEach(Poller::close);
    }

    private List<SourceStatus> statuses() {
        return pollers.stream()
                .flatMap(Poller::statuses)
                .map(status -> status.source() == Source.SLOW_LOG && status.works() && slowLogOff
                        ? new SourceStatus(Source.SLOW_LOG, status.address(), Problem.OFF_ON_SERVER)
                        : status)
                .toList();
    }

    private static <R> Map<String, R> byNode(Poller<R> poller, long deadline) throws InterruptedException {
        R reading = poller.collect(deadline);
        return reading == null ? Map.of() : Map.of(poller.address(), reading);
    }

    private static Probe<SlowLogReading> tail(Path log, Redactor redactor) {
        SlowLogProbe probe = new SlowLogProbe(log, redactor);
        return new Probe<>() {
            @Override
            public Poll<SlowLogReading> poll() {
                return new Poll<>(probe.poll(), List.of());
            }

            @Override
            public void close() {
                probe.close();
            }
        };
    }
}
