package io.cachetriage.core.fix.kinds;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.Change;
import io.cachetriage.core.fix.access.KeyVersion;
import io.cachetriage.core.fix.access.Transactions;
import io.cachetriage.core.fix.access.Value;
import io.cachetriage.core.fix.guard.Pause;
import io.cachetriage.core.fix.guard.Preview;
import io.cachetriage.core.fix.guard.Steps;
import io.cachetriage.core.fix.plan.Caution;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.model.key.Bytes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Caches what the database said, although a row can change between reading and writing. Each key is written with a short
 * TTL. An application may have evicted it inside a transaction that has yet to commit, so the transactions that were open
 * at the write are waited for. Then the database is asked again, and the key is extended or deleted. If the fix dies in
 * between, the short TTL ends the doubt.
 */
public final class TwoPhaseCacheWrite implements AutoCloseable {
    public static final Duration SHORT_TTL = Duration.ofSeconds(10);

    /** InnoDB refreshes its list of transactions only when nobody has read it for 100 ms. */
    private static final Duration BETWEEN_POLLS = Duration.ofMillis(120);

    /** How long transactions are given where they cannot be seen. */
    private static final Duration BLIND_WAIT = Duration.ofSeconds(5);

    private static final int ROUND_TRIPS_TO_OUTLAST = 50;
    private static final int MOST_WAITING = 20_000;

    /** About what Redis needs for a key besides its name and value. */
    private static final int OVERHEAD = 112;

    /** Reads the database anew, and says which of some written keys are still true. */
    public interface Confirmation {
        Predicate<Change> read();
    }

    /** Keys that were written together. */
    private static final class Batch {
        final long writtenNanos = System.nanoTime();
        List<Change> created;
        long deadline;
        /** The transactions that were open after the write; null until they have been seen. */
        @Nullable
        Set<String> open;

        boolean ready;

        Batch(List<Change> created, long deadline) {
            this.created = created;
            this.deadline = deadline;
        }

        boolean isOlderThan(Duration time) {
            return System.nanoTime() - writtenNanos > time.toNanos();
        }

        KeyVersion version(Change change) {
            return change.after().until(deadline);
        }
    }

    private final Steps steps;
    private final long shortTtlMillis;
    private final Confirmation confirmation;
    private final Reason ifUntrue;
    private final ToLongFunction<Bytes> fullTtlMillis;
    private final List<Batch> waiting = new ArrayList<>();
    private long nextPollNanos = System.nanoTime();

    public TwoPhaseCacheWrite(
            Steps steps,
            Duration shortTtl,
            Confirmation confirmation,
            Reason ifUntrue,
            ToLongFunction<Bytes> fullTtlMillis) {
        this.steps = steps;
        this.shortTtlMillis = shortTtl.plus(steps.roundTrip().multipliedBy(ROUND_TRIPS_TO_OUTLAST))
                .toMillis();
        this.confirmation = confirmation;
        this.ifUntrue = ifUntrue;
        this.fullTtlMillis = fullTtlMillis;
    }

    /** Allocations are rounded up by as much as a quarter. */
    public static long memory(Bytes key, Value value) {
        long perField = value instanceof Value.Hash hash ? 48L * hash.fields().size() : 0;
        return OVERHEAD + perField + (key.length() + value.length()) * 5L / 4;
    }

    /** How long the last keys of a fix wait for their confirmation, if no transaction holds them up. */
    public static Duration leastWait(Preview preview) {
        if (preview.database().seesTransactions()) {
            return BETWEEN_POLLS;
        }
        preview.caution(Caution.TRANSACTIONS_UNSEEN);
        return BLIND_WAIT;
    }

    /** Returns the keys that were there already, which are left as they are. */
    public Set<Bytes> write(Map<Bytes, Value> entries) {
        keepWaitingKeys();
        long bytes = entries.entrySet().stream()
                .mapToLong(entry -> memory(entry.getKey(), entry.getValue()))
                .sum();
        steps.requireMemory(bytes);
        long deadline = steps.cache().now() + shortTtlMillis;
        Set<Bytes> taken = new LinkedHashSet<>(entries.keySet());
        steps.write(
                entries.entrySet().stream()
                        .map(entry -> Change.create(entry.getKey(), entry.getValue(), deadline))
                        .toList(),
                made -> {
                    made.forEach(change -> taken.remove(change.key()));
                    if (!made.isEmpty()) {
                        waiting.add(new Batch(made, deadline));
                    }
                });
        return taken;
    }

    /** Confirms the keys that no transaction holds up, and waits only if too many others have piled up. */
    public void confirmReady() {
        confirm(MOST_WAITING);
    }

    public void confirmAll() {
        confirm(0);
    }

    /** What is still waiting expires by itself. */
    @Override
    public void close() {
        steps.count(Reason.NOT_CONFIRMED, waitingKeys());
        waiting.clear();
    }

    private void confirm(int mostLeft) {
        Duration longestWait = steps.timing().transactions();
        boolean going = true;
        while (!waiting.isEmpty()) {
            poll();
            List<Batch> ready = waiting.stream().filter(batch -> batch.ready).toList();
            boolean overdue = waiting.stream().anyMatch(batch -> !batch.ready && batch.isOlderThan(longestWait));
            // Each confirmation asks the database, so the last batches share one.
            if (!ready.isEmpty() && (mostLeft > 0 || ready.size() == waiting.size() || overdue || !going)) {
                Predicate<Change> stillTrue = confirmation.read();
                ready.forEach(batch -> settle(batch, stillTrue));
            }
            if (overdue) {
                throw new Failure(Problem.TRANSACTION_STILL_OPEN, longestWait.toSeconds());
            } else if (waitingKeys() <= mostLeft || !going) {
                return;
            }
            going = steps.rest(Duration.ZERO);
            // A cancelled fix looks once more, and then waits for no transaction.
            Pause.of(Duration.ofNanos(nextPollNanos - System.nanoTime()));
            keepWaitingKeys();
        }
    }

    private void poll() {
        if (System.nanoTime() - nextPollNanos < 0) {
            return;
        }
        Transactions now = steps.database().transactions();
        nextPollNanos = System.nanoTime() + BETWEEN_POLLS.toNanos();
        for (Batch batch : waiting) {
            if (now != null && batch.open == null) {
                batch.open = now.open();
            }
            if (batch.open == null) {
                batch.ready = batch.isOlderThan(BLIND_WAIT);
            } else if (now != null) {
                batch.ready = Collections.disjoint(batch.open, now.writing());
            }
        }
    }

    /** A slow link or a long transaction must not cost the keys that were written first. */
    private void keepWaitingKeys() {
        for (Batch batch : waiting) {
            long now = steps.cache().now();
            if (batch.deadline - now < shortTtlMillis / 2) {
                Set<Bytes> kept = steps
                        .write(batch.created.stream()
                                .map(created ->
                                        Change.expire(created.key(), batch.version(created), now + shortTtlMillis))
                                .toList())
                        .stream()
                        .map(Change::key)
                        .collect(Collectors.toSet());
                countLost(batch, batch.created.size() - kept.size());
                batch.created = batch.created.stream()
                        .filter(created -> kept.contains(created.key()))
                        .toList();
                batch.deadline = now + shortTtlMillis;
            }
        }
    }

    private void settle(Batch batch, Predicate<Change> stillTrue) {
        keepWaitingKeys();
        Map<Boolean, List<Change>> verdicts = batch.created.stream().collect(Collectors.partitioningBy(stillTrue));
        List<Change> untrue = Objects.requireNonNull(verdicts.get(false));
        List<Change> confirmed = Objects.requireNonNull(verdicts.get(true));
        steps.write(untrue.stream()
                .map(created -> Change.delete(created.key(), batch.version(created)))
                .toList());
        steps.count(ifUntrue, untrue.size());
        waiting.remove(batch);
        long now = steps.cache().now();
        List<Change> extended = steps.complete(confirmed.stream()
                .map(created -> Change.expire(
                        created.key(), batch.version(created), now + fullTtlMillis.applyAsLong(created.key())))
                .toList());
        countLost(batch, confirmed.size() - extended.size());
    }

    private void countLost(Batch batch, int keys) {
        Reason meanwhile = steps.evicts() ? Reason.CHANGED_OR_EVICTED : Reason.CHANGED;
        steps.count(steps.cache().now() < batch.deadline ? meanwhile : Reason.NOT_CONFIRMED, keys);
    }

    private int waitingKeys() {
        return waiting.stream().mapToInt(batch -> batch.created.size()).sum();
    }
}
