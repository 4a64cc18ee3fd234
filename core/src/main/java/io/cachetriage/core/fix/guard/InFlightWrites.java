package io.cachetriage.core.fix.guard;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.Access;
import io.cachetriage.core.fix.access.CacheReader;
import io.cachetriage.core.fix.access.Change;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.access.KeyVersion;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Finds out what became of a batch whose replies did not all arrive, by looking at its keys on a new connection.
 *
 * @param unknown those that could not be looked at, or that a stalled link may still deliver
 */
record InFlightWrites(List<Change> made, List<Change> unknown) {
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(250);

    /** The server is the process that the batch was sent to. */
    static InFlightWrites after(Failure cause, List<Change> batch, Supplier<Access> reconnect, String server) {
        long until = System.nanoTime() + PATIENCE.toNanos();
        do {
            // Redis may still be working through what it had received.
            Pause.of(BETWEEN_TRIES);
            try (Access access = reconnect.get()) {
                if (!access.cache().pulse().server().equals(server)) {
                    break;
                }
                List<Change> made = made(batch, access.cache());
                Set<Change> seen = Set.copyOf(made);
                return new InFlightWrites(
                        made,
                        cause.problem() == Problem.TIMED_OUT
                                ? batch.stream()
                                        .filter(change -> !seen.contains(change))
                                        .toList()
                                : List.of());
            } catch (Failure stillDown) {
                // Until the patience is used up.
            }
        } while (System.nanoTime() - until < 0);
        return new InFlightWrites(List.of(), batch);
    }

    private static List<Change> made(List<Change> batch, CacheReader cache) {
        List<Change> made = new ArrayList<>();
        Duration tolerance = cache.deadlineTolerance();
        // Only a new string can leave the deadline as it was.
        Depth depth =
                batch.stream().anyMatch(change -> change.action() == Change.Action.REPLACE) ? Depth.BRIEF : Depth.NONE;
        List<KeyState> states = cache.inspect(batch.stream().map(Change::key).toList(), depth);
        for (int i = 0; i < batch.size(); i++) {
            Change change = batch.get(i);
            KeyVersion now = states.get(i).version();
            boolean arrived = switch (change.action()) {
                case REPLACE -> now.sameAs(change.after(), tolerance);
                case EXPIRE, CREATE -> now.expiresWith(change.after(), tolerance);
                case DELETE -> !now.expiresWith(change.before(), tolerance);
            };
            if (arrived) {
                made.add(change);
            }
        }
        return made;
    }
}
