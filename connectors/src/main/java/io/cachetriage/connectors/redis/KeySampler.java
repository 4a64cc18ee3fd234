package io.cachetriage.connectors.redis;

import io.cachetriage.connectors.probe.Daemons;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.sampling.KeyAccess;
import io.cachetriage.core.model.sampling.NodeLoad;
import io.cachetriage.core.model.sampling.SamplingBudget;
import io.lettuce.core.RedisException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs MONITOR bursts on its own thread, as the budget allows, and holds what they saw until the next poll. */
final class KeySampler implements AutoCloseable {
    private static final int MOST_HELD = 30_000;
    private static final Duration OLDEST_LOAD = Duration.ofMillis(2_500);
    private static final Duration REST_AFTER_OBJECTION = Duration.ofSeconds(3);
    private static final Duration REST_AFTER_REFUSAL = Duration.ofSeconds(60);

    private final Supplier<RedisConnections.Link> links;
    private final SamplingBudget budget = new SamplingBudget();
    private final BlockingQueue<KeyAccess> accesses = new ArrayBlockingQueue<>(MOST_HELD);
    private final Thread thread = Daemons.named("key-sampler").newThread(this::run);
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean on;
    private volatile boolean endProven;
    private volatile @Nullable Pace pace;
    private volatile @Nullable Rest rest;
    /** Opened during a burst, so that the next one follows without a gap. */
    private RedisConnections.@Nullable Link spare;

    private record Pace(NodeLoad load, long nanos) {}

    private record Rest(Problem reason, long untilNanos) {}

    KeySampler(Supplier<RedisConnections.Link> links) {
        this.links = links;
    }

    void setOn(boolean on) {
        this.on = on;
    }

    /** Sampling goes on only while this keeps being called. */
    void pace(NodeLoad load) {
        Problem objection = SamplingBudget.objection(load);
        if (objection != null && problem() == null) {
            restFor(objection, REST_AFTER_OBJECTION);
        }
        pace = new Pace(load, System.nanoTime());
        if (thread.getState() == Thread.State.NEW) {
            thread.start();
        }
    }

    /** Another process answers now, which has to prove itself anew. */
    void forgetServer() {
        endProven = false;
        rest = null;
    }

    /** Why nothing is being sampled, or null. */
    @Nullable
    Problem problem() {
        if (!on) {
            return Problem.SWITCHED_OFF;
        }
        Rest resting = rest;
        if (resting != null && resting.untilNanos() - System.nanoTime() > 0) {
            return resting.reason();
        }
        Pace latest = pace;
        return latest == null ? null : SamplingBudget.objection(latest.load());
    }

    List<KeyAccess> drain() {
        List<KeyAccess> drained = new ArrayList<>();
        accesses.drainTo(drained);
        return drained;
    }

    /** Starts no further burst. */
    void stop() {
        closed.countDown();
    }

    /** Lets the burst in hand end, so that the client is not shut down under it. */
    @Override
    public void close() {
        stop();
        try {
            thread.join();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        try {
            long cycleEnd;
            do {
                Pace latest = pace;
                cycleEnd = System.nanoTime()
                        + (latest == null ? SamplingBudget.CYCLE : SamplingBudget.cycle(latest.load())).toNanos();
                cycle();
            } while (!closed.await(cycleEnd - System.nanoTime(), TimeUnit.NANOSECONDS));
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        } finally {
            dropSpare();
        }
    }

    private void cycle() throws InterruptedException {
        Pace latest = pace;
        if (latest == null || System.nanoTime() - latest.nanos() > OLDEST_LOAD.toNanos() || problem() != null) {
            dropSpare();
            return;
        }
        try {
            if (!endProven && !proveEnd()) {
                return;
            }
            Duration length = budget.nextBurst(latest.load());
            if (!length.isZero()) {
                sample(length);
            }
        } catch (RedisException | Failure unreachable) {
            // The INFO poll reports why.
            dropSpare();
        }
    }

    private boolean proveEnd() throws InterruptedException {
        try (RedisConnections.Link link = takeLink()) {
            Burst rehearsal = Burst.rehearse(link.channel());
            endProven = rehearsal.await();
            restIfRefused(rehearsal);
        }
        return endProven;
    }

    private void sample(Duration length) throws InterruptedException {
        try (RedisConnections.Link link = takeLink()) {
            Burst burst = Burst.monitor(link.channel(), length, accesses::offer);
            spare = links.get();
            endProven = burst.await();
            budget.charge(burst.commands(), burst.bytes());
            restIfRefused(burst);
        }
    }

    private void restIfRefused(Burst burst) {
        Problem problem = burst.problem();
        if (problem != null) {
            restFor(problem, problem == Problem.SERVER_BUSY ? REST_AFTER_OBJECTION : REST_AFTER_REFUSAL);
        }
    }

    private void restFor(Problem reason, Duration length) {
        rest = new Rest(reason, System.nanoTime() + length.toNanos());
    }

    private RedisConnections.Link takeLink() {
        RedisConnections.Link link = spare;
        if (link == null || !link.connection().isOpen()) {
            dropSpare();
            return links.get();
        }
        spare = null;
        return link;
    }

    private void dropSpare() {
        if (spare != null) {
            spare.close();
            spare = null;
        }
    }
}
