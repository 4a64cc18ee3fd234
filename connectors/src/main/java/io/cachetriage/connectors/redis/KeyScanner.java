package io.cachetriage.connectors.redis;

import io.cachetriage.connectors.redis.Wire.Name;
import io.cachetriage.core.fix.guard.Pause;
import io.cachetriage.core.model.key.Bytes;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** Walks the keyspace in small steps, and rests after each for as long as it took, so a slow Redis slows the walk. */
record KeyScanner(Wire wire) {
    private static final Name SCAN = Name.of("scan");
    private static final int STEP = 500;

    /** The word holds only letters and digits, so it means nothing special to MATCH. False if the visitor ended it. */
    boolean scan(String word, Predicate<Bytes> visitor) {
        String cursor = "0";
        do {
            long started = System.nanoTime();
            Wire.Reply reply = wire.send(SCAN.with(cursor, "MATCH", "*" + word + "*", "COUNT", STEP));
            long took = System.nanoTime() - started;
            cursor = reply.text(0);
            for (Object key : (List<?>) reply.parts().get(1)) {
                if (!visitor.test(Bytes.of((byte[]) key))) {
                    return false;
                }
            }
            Pause.of(Duration.ofNanos(started + 2 * took - System.nanoTime()));
        } while (!cursor.equals("0"));
        return true;
    }
}
