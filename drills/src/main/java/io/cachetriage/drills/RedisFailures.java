package io.cachetriage.drills;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.cachetriage.drills.shop.control.Dial;
import io.cachetriage.drills.workload.Need;
import io.lettuce.core.ScriptOutputType;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Redis fails its clients while its caches are sound. */
final class RedisFailures {
    private static final Duration BLOCK = Duration.ofMillis(400);
    private static final String SLOW_SCRIPT = "local sum = 0 for i = 1, tonumber(ARGV[1]) do sum = sum + i % 7 end";
    private static final long TRIAL_STEPS = 2_000_000;
    private static final int MAX_CLIENTS = 150;
    private static final Duration RETRY = Duration.ofMillis(50);
    private static final int RANKING_LENGTH = 3_000;
    private static final int SORTING_CLIENTS = 6;
    private static final int SORTS_PER_WRITE = 4;
    private static final int LINES_PER_SORT = 3;

    private RedisFailures() {}

    static Script blocked() {
        return Script.of(Truth.redis("blocked"))
                .strike(scene -> scene.background().start(() -> blockEverySecond(scene)));
    }

    static Script frozen() {
        return Script.of(Truth.redis("unreachable"))
                .setUp(scene -> scene.set(Dial.FAILS_WITHOUT_REDIS, 1))
                .strike(scene -> {
                    Duration time = Duration.ofSeconds(scene.random().nextInt(7, 11));
                    scene.stage().redis().freeze();
                    scene.background().start(() -> {
                        scene.background().pause(time);
                        scene.stage().redis().thaw();
                    });
                });
    }

    static Script outOfMemory() {
        return Script.of(Truth.redis("out-of-memory"), Need.NO_MEMORY_LIMIT)
                .setUp(scene -> scene.stage().memory().limitJustAboveUse("noeviction"))
                .strike(scene -> scene.set(Dial.EXPORTS, 100));
    }

    static Script connectionLeak() {
        return Script.of(Truth.redis("connections-exhausted"))
                .setUp(scene -> scene.stage().redis().commands().configSet("maxclients", "" + MAX_CLIENTS))
                .strike(scene -> scene.background().start(() -> leak(scene)));
    }

    /** Each sort takes a millisecond or so, which is too quick for the slow log, and there is always another. */
    static Script saturated() {
        return Script.of(Truth.redis("saturated"))
                .setUp(scene -> scene.stage()
                        .redis()
                        .commands()
                        .rpush(
                                "ranking",
                                scene.random()
                                        .ints(RANKING_LENGTH, 0, 1_000_000)
                                        .mapToObj(Integer::toString)
                                        .toArray(String[]::new)))
                .strike(scene -> {
                    for (int client = 0; client < SORTING_CLIENTS; client++) {
                        scene.background().start(() -> keepSorting(scene));
                    }
                });
    }

    /** A script has no clock that every Redis lets run, so its length is set from the time that it last took. */
    private static void blockEverySecond(Scene scene) {
        long steps = stepsForBlock(scene, TRIAL_STEPS);
        Instant next = Instant.now();
        while (scene.background().isRunning()) {
            steps = stepsForBlock(scene, steps);
            next = next.plusSeconds(1);
            scene.background().pauseUntil(next);
        }
    }

    private static long stepsForBlock(Scene scene, long steps) {
        long start = System.nanoTime();
        scene.stage().redis().commands().eval(SLOW_SCRIPT, ScriptOutputType.VALUE, new String[0], "" + steps);
        return Math.round((double) steps * BLOCK.toNanos() / (System.nanoTime() - start));
    }

    private static void leak(Scene scene) throws IOException {
        List<Socket> leaked = new ArrayList<>();
        try {
            while (leaked.size() <= MAX_CLIENTS && scene.background().isRunning()) {
                Socket socket = connect(scene);
                if (answersPing(socket)) {
                    leaked.add(socket);
                } else {
                    socket.close();
                    scene.background().pause(RETRY);
                }
            }
        } finally {
            for (Socket socket : leaked) {
                socket.close();
            }
        }
    }

    private static boolean answersPing(Socket socket) {
        try {
            socket.getOutputStream().write("PING\r\n".getBytes(US_ASCII));
            return socket.getInputStream().read() == '+';
        } catch (IOException refused) {
            return false;
        }
    }

    private static void keepSorting(Scene scene) throws IOException {
        byte[] sorts = "SORT ranking LIMIT 1500 1\r\n".repeat(SORTS_PER_WRITE).getBytes(US_ASCII);
        try (Socket socket = connect(scene)) {
            BufferedReader replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
            while (scene.background().isRunning()) {
                socket.getOutputStream().write(sorts);
                for (int line = 0; line < SORTS_PER_WRITE * LINES_PER_SORT; line++) {
                    replies.readLine();
                }
            }
        }
    }

    private static Socket connect(Scene scene) throws IOException {
        return new Socket(
                InetAddress.getLoopbackAddress(), scene.stage().redis().port());
    }
}
