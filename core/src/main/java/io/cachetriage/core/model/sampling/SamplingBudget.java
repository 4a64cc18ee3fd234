package io.cachetriage.core.model.sampling;

import io.cachetriage.core.failure.Problem;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Sizes MONITOR bursts so that a node copies no more than 3,500 commands and 0.5 MB a second on average. What a burst
 * really cost is charged afterwards, so one that met a surge is paid back by resting.
 */
public final class SamplingBudget {
    /** No burst lasts longer. */
    public static final Duration CYCLE = Duration.ofMillis(500);
    /** A burst is abandoned once it has delivered this much. */
    public static final long MOST_BURST_BYTES = 2_000_000;
    /** Copying a value this large to a monitor stalls the node for milliseconds. */
    public static final long LARGE_WRITE_BYTES = 200_000;

    /** The console's own commands come in pipelines, and cost a monitored node this share of one that comes alone. */
    public static final double OWN_COMMAND_COST = 0.2;

    private static final Duration SHORTEST = Duration.ofMillis(20);
    /** A command that arrives alone costs a monitored node 12 µs or more, mostly for the extra write. */
    private static final double COMMANDS_PER_SECOND = 3_500;

    private static final double BYTES_PER_SECOND = 500_000;
    private static final double BUSY_CPU_SHARE = 0.7;

    /** Seconds of budget in hand. */
    private double credit;

    private boolean started;

    /** Why the node must not be sampled now, or null if it may be. */
    public static @Nullable Problem objection(NodeLoad load) {
        double shortestBurstBytes = load.inputBytesPerSecond() * SHORTEST.toMillis() / 1e3;
        if (load.largestRecentInput() > LARGE_WRITE_BYTES || shortestBurstBytes > BYTES_PER_SECOND) {
            return Problem.LARGE_WRITES;
        }
        // An unread burst sits in the node's memory, where binary values take four times their size.
        Long free = load.freeMemory();
        if (free != null && free < 2 * MOST_BURST_BYTES + 4 * load.inputBytesPerSecond()) {
            return Problem.LOW_MEMORY;
        }
        boolean beyondBudget = load.commandsPerSecond() * SHORTEST.toMillis() / 1e3 > COMMANDS_PER_SECOND;
        return beyondBudget || load.cpuShare() > BUSY_CPU_SHARE ? Problem.SERVER_BUSY : null;
    }

    /** How often a burst may start. Where there are gaps, they are kept shorter than a brief stampede. */
    public static Duration cycle(NodeLoad load) {
        return cost(load.commandsPerSecond(), load.inputBytesPerSecond()) > 1 ? CYCLE.dividedBy(2) : CYCLE;
    }

    /** The length of this cycle's burst; zero to sit the cycle out. */
    public Duration nextBurst(NodeLoad load) {
        double cycleSeconds = cycle(load).toMillis() / 1e3;
        credit = Math.min(credit + cycleSeconds, 1);
        double affordable = credit / Math.max(cost(load.commandsPerSecond(), load.inputBytesPerSecond()), 1e-9);
        long millis = (long) (1e3 * Math.min(affordable, cycleSeconds));
        if (millis < SHORTEST.toMillis()) {
            return Duration.ZERO;
        }
        boolean first = !started;
        started = true;
        return first ? SHORTEST : Duration.ofMillis(millis);
    }

    public void charge(long commands, long bytes) {
        credit -= cost((double) commands, (double) bytes);
    }

    private static double cost(double commands, double bytes) {
        return Math.max(commands / COMMANDS_PER_SECOND, bytes / BYTES_PER_SECOND);
    }
}
