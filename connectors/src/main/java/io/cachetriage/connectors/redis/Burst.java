package io.cachetriage.connectors.redis;

import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.sampling.KeyAccess;
import io.cachetriage.core.model.sampling.SamplingBudget;
import io.lettuce.core.protocol.CommandEncoder;
import io.lettuce.core.protocol.CommandHandler;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One MONITOR burst that the server ends by itself. MONITOR, WAIT, RESET and QUIT go out in one write: WAIT blocks for
 * the burst's length, since no node has a thousand replicas, and RESET then detaches the monitor even if this process
 * has stalled and reads nothing.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close shows as a burst that did not end well.
final class Burst extends SimpleChannelInboundHandler<ByteBuf> {
    private static final Duration REHEARSAL = Duration.ofMillis(20);
    private static final Duration GRACE = Duration.ofSeconds(2);
    private static final int LONGEST_LINE_KEPT = 16 * 1024;
    private static final Duration GATHERING = Duration.ofMillis(20);
    /** Far less than a socket holds, so that the node need not keep what waits to be read. */
    private static final int TRICKLE_BYTES = 8 * 1024;

    private final Channel channel;
    private final Consumer<KeyAccess> sink;
    private final CountDownLatch ended = new CountDownLatch(1);
    private final byte[] line = new byte[LONGEST_LINE_KEPT];
    private final long lastGatheringNanos;
    private long bytesAtLastRead;
    private long lineLength;
    private boolean waited;
    // Written on the event loop and read after the latch.
    private double commands;
    private long bytes;
    private volatile boolean detached;
    private volatile @Nullable Problem problem;

    private Burst(Channel channel, Duration length, Consumer<KeyAccess> sink) {
        lastGatheringNanos = System.nanoTime() + length.minus(GATHERING).toNanos();
        this.channel = channel;
        this.sink = sink;
    }

    /** The ending alone, to prove that it works on this node before MONITOR is ever sent. */
    static Burst rehearse(Channel channel) {
        return new Burst(channel, REHEARSAL, access -> {}).send(ending(REHEARSAL));
    }

    static Burst monitor(Channel channel, Duration length, Consumer<KeyAccess> sink) {
        return new Burst(channel, length, sink).send(command("MONITOR") + ending(length));
    }

    /** Waits for the end, and says whether the server brought it about as planned. */
    boolean await() throws InterruptedException {
        return ended.await(SamplingBudget.CYCLE.plus(GRACE).toMillis(), TimeUnit.MILLISECONDS) && detached;
    }

    /** Why the node should be left alone for a while, if the burst showed a reason. */
    @Nullable
    Problem problem() {
        return problem;
    }

    long commands() {
        return Math.round(commands);
    }

    long bytes() {
        return bytes;
    }

    private Burst send(String request) {
        ChannelHandlerContext handler = channel.pipeline().context(CommandHandler.class);
        ChannelHandlerContext encoder = channel.pipeline().context(CommandEncoder.class);
        try {
            if (handler != null && encoder != null) {
                channel.pipeline().addBefore(handler.name(), "burst", this);
                encoder.writeAndFlush(Unpooled.copiedBuffer(request, StandardCharsets.US_ASCII));
            }
        } catch (NoSuchElementException closedMeanwhile) {
            channel.close();
        }
        channel.closeFuture().addListener(closed -> ended.countDown());
        return this;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf input) {
        bytes += input.readableBytes();
        while (input.isReadable() && problem == null) {
            int lineEnd = input.bytesBefore((byte) '\n');
            int length = lineEnd < 0 ? input.readableBytes() : lineEnd + 1;
            int kept = (int) Math.min(lineLength, line.length);
            input.getBytes(input.readerIndex(), line, kept, Math.min(length, line.length - kept));
            input.skipBytes(length);
            lineLength += length;
            if (lineLength > SamplingBudget.LARGE_WRITE_BYTES) {
                abandon(Problem.LARGE_WRITES);
            } else if (lineEnd >= 0) {
                take((int) Math.min(lineLength, line.length));
                lineLength = 0;
            }
        }
        if (bytes > SamplingBudget.MOST_BURST_BYTES && problem == null) {
            abandon(Problem.SERVER_BUSY);
        }
    }

    /**
     * Waking for each line costs more than reading it, so a trickle is left to gather. Not near the end, which would delay the
     * next burst.
     */
    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        boolean trickle = bytes - bytesAtLastRead < TRICKLE_BYTES;
        bytesAtLastRead = bytes;
        if (trickle && lastGatheringNanos - System.nanoTime() > 0) {
            channel.config().setAutoRead(false);
            context.executor()
                    .schedule(() -> channel.config().setAutoRead(true), GATHERING.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    private void take(int length) {
        if (line[0] == '+' && Character.isDigit(line[1])) {
            commands += MonitorLine.read(line, length, sink) ? 1 : SamplingBudget.OWN_COMMAND_COST;
        } else if (line[0] == ':') {
            waited = true;
        } else if (line[0] == '-') {
            boolean denied = startsWith("-NOPERM", length) || reply(length).contains("MONITOR");
            abandon(denied ? Problem.DENIED : Problem.BURST_CANNOT_END);
        } else if (startsWith("+RESET", length)) {
            detached = waited;
        }
    }

    private boolean startsWith(String prefix, int length) {
        return reply(length).startsWith(prefix);
    }

    private String reply(int length) {
        return new String(line, 0, length, StandardCharsets.US_ASCII).toUpperCase(Locale.ROOT);
    }

    private void abandon(Problem reason) {
        problem = reason;
        channel.close();
    }

    private static String ending(Duration length) {
        return command("WAIT", "1000", Long.toString(length.toMillis())) + command("RESET") + command("QUIT");
    }

    private static String command(String... words) {
        return Arrays.stream(words)
                .map(word -> "$" + word.length() + "\r\n" + word + "\r\n")
                .collect(Collectors.joining("", "*" + words.length + "\r\n", ""));
    }
}
