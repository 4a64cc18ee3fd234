package io.cachetriage.app.benchmark;

import static org.awaitility.Awaitility.await;

import io.cachetriage.connectors.probe.Daemons;
import io.cachetriage.drills.servers.PrivateRedis;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What watching costs Redis. Watched and unwatched spells alternate, so that drift in the machine cancels out. */
public final class RedisCostBenchmark {
    private static final int[] RATES = {100, 1_000, 3_000, 5_000, 10_000, 20_000, 50_000};
    private static final Duration SPELL = Duration.ofSeconds(4);
    private static final Duration SETTLING = Duration.ofMillis(2_500);

    private RedisCostBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        for (int rate : RATES) {
            cpuAt(rate);
        }
        saturated();
        largeWritesNearTheLimit();
        frozenConsole();
        System.exit(0);
    }

    private static void cpuAt(int rate) throws Exception {
        try (PrivateRedis redis = PrivateRedis.start();
                Load unused = new Load(redis.port(), rate);
                Console console = watch(redis)) {
            double[] share =
                    alternate(console, 2, () -> figure(redis, "used_cpu_user") + figure(redis, "used_cpu_sys"));
            System.out.printf(
                    "%,d commands/s: Redis uses %.1f%% of a core unwatched and %.1f%% watched: %+.1f points%n",
                    rate, 100 * share[0], 100 * share[1], 100 * (share[1] - share[0]));
        }
    }

    private static void saturated() throws Exception {
        try (PrivateRedis redis = PrivateRedis.start()) {
            Process load = new ProcessBuilder(
                            "redis-benchmark",
                            "-h",
                            "127.0.0.1",
                            "-p",
                            Integer.toString(redis.port()),
                            "-t",
                            "get",
                            "-r",
                            "100000",
                            "-P",
                            "64",
                            "-c",
                            "8",
                            "-n",
                            "500000000",
                            "-q")
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try (Console console = watch(redis)) {
                double[] rate = alternate(console, 8, () -> figure(redis, "total_commands_processed"));
                System.out.printf(
                        "Saturated: %,.0f commands/s unwatched and %,.0f watched: %+.1f%%, with %d MONITOR calls%n",
                        rate[0], rate[1], 100 * (rate[1] / rate[0] - 1), monitorCalls(redis));
            } finally {
                load.destroyForcibly();
            }
        }
    }

    /** The writes begin while sampling is in full swing, with 12 MB to spare, and the console is frozen among them. */
    private static void largeWritesNearTheLimit() throws Exception {
        try (PrivateRedis redis = PrivateRedis.start("--maxmemory-policy", "allkeys-lru");
                Load unused = new Load(redis.port(), 1_000)) {
            RedisCommands<String, String> commands = redis.commands();
            String megabyte = "x".repeat(1 << 20);
            IntStream.range(0, 60_000).forEach(i -> commands.set("page:" + i, "v".repeat(500)));
            commands.configSet("maxmemory", Long.toString((long) figure(redis, "used_memory") + (12 << 20)));
            try (Console console = watch(redis)) {
                Thread.sleep(SPELL.toMillis());
                long bursts = monitorCalls(redis);
                for (int i = 0; i < 500; i++) {
                    commands.set("report", megabyte);
                    Thread.sleep(20);
                    if (i == 250) {
                        console.signal("STOP");
                    }
                }
                System.out.printf(
                        "1 MB writes near maxmemory: %.0f keys evicted; %d bursts before the writes and %d during them%n",
                        figure(redis, "evicted_keys"), bursts, monitorCalls(redis) - bursts);
            }
        }
    }

    private static void frozenConsole() throws Exception {
        List<Long> millis = new ArrayList<>();
        try (PrivateRedis redis = PrivateRedis.start();
                Console console = watch(redis)) {
            for (int i = 0; i < 20; i++) {
                await().pollInterval(Duration.ofMillis(5)).until(() -> monitored(redis));
                Thread.sleep(i * 20L);
                console.signal("STOP");
                long start = System.nanoTime();
                await().pollInterval(Duration.ofMillis(5)).until(() -> !monitored(redis));
                millis.add((System.nanoTime() - start) / 1_000_000);
                console.signal("CONT");
            }
        }
        System.out.println("SIGSTOP to no MONITOR attached, longest of 20: " + Collections.max(millis) + " ms");
    }

    /** A counter's growth a second, unwatched and watched. */
    private static double[] alternate(Console console, int rounds, Supplier<Double> counter) throws Exception {
        double[] rates = new double[2];
        for (int spell = 0; spell < 2 * rounds; spell++) {
            int watched = spell % 2;
            console.signal(watched == 1 ? "CONT" : "STOP");
            Thread.sleep(watched == 1 ? SETTLING.toMillis() : 700);
            double before = counter.get();
            long start = System.nanoTime();
            Thread.sleep(SPELL.toMillis());
            rates[watched] += (counter.get() - before) / ((System.nanoTime() - start) / 1e9) / rounds;
        }
        return rates;
    }

    private static Console watch(PrivateRedis redis) throws Exception {
        Console console = new Console("watch", "--json", "--redis", redis.uri());
        console.awaitLine("sample");
        return console;
    }

    private static boolean monitored(PrivateRedis redis) {
        return redis.commands().clientList().contains("flags=O");
    }

    private static long monitorCalls(PrivateRedis redis) {
        return (long) figure(redis, "cmdstat_monitor");
    }

    private static double figure(PrivateRedis redis, String name) {
        Matcher field = Pattern.compile("(?m)^" + name + ":(?:calls=)?([0-9.]+)")
                .matcher(redis.commands().info("all"));
        return field.find() ? Double.parseDouble(field.group(1)) : 0;
    }

    /** GETs at an even pace, singly where the rate allows: each then costs a monitor a write of its own, the worst case. */
    private static final class Load implements AutoCloseable {
        private static final Duration LONGEST = Duration.ofMinutes(3);

        private final Socket socket;

        Load(int port, int rate) throws IOException {
            socket = new Socket(InetAddress.getLoopbackAddress(), port);
            socket.setTcpNoDelay(true);
            Daemons.named("load").newThread(() -> send(rate)).start();
        }

        private void send(int rate) {
            Random keys = new Random(1);
            long start = System.nanoTime();
            try {
                for (long sent = 0; sent < rate * LONGEST.toSeconds(); ) {
                    LockSupport.parkNanos(start + sent * 1_000_000_000 / rate - System.nanoTime());
                    long due = Math.max(1, Math.min(100, (System.nanoTime() - start) * rate / 1_000_000_000 - sent));
                    StringBuilder batch = new StringBuilder();
                    for (int i = 0; i < due; i++) {
                        batch.append("GET goods:").append(keys.nextInt(10_000)).append("\r\n");
                    }
                    socket.getOutputStream().write(batch.toString().getBytes(StandardCharsets.US_ASCII));
                    socket.getInputStream().readNBytes((int) due * "$-1\r\n".length());
                    sent += due;
                }
            } catch (IOException closed) {
                // The measurement is over.
            }
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }
}
