package io.cachetriage.core.fix.kinds;

import io.cachetriage.core.fix.access.Change;
import io.cachetriage.core.fix.access.Value;
import io.cachetriage.core.fix.guard.Paging;
import io.cachetriage.core.fix.guard.Steps;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.model.key.Bytes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/**
 * Caches what the database said, although a row can change between reading and writing. Each key is written with a
 * short TTL. Then the database is asked again, and the key is extended or deleted. If the fix dies in between, the
 * short TTL ends the doubt.
 */
public final class TwoPhaseCacheWrite {
    public static final Duration TTL = Duration.ofSeconds(10);
    /** About what Redis needs for a key besides its name and value. */
    private static final int OVERHEAD = 112;

    private final Steps steps;
    private final Duration ttl;
    private final List<Change> waiting = new ArrayList<>();

    public TwoPhaseCacheWrite(Steps steps, Duration ttl) {
        this.steps = steps;
        this.ttl = ttl;
    }

    /** Allocations are rounded up by as much as a quarter. */
    public static long memory(Bytes key, Value value) {
        long perField = value instanceof Value.Hash hash ? 48L * hash.fields().size() : 0;
        return OVERHEAD + perField + (key.length() + value.length()) * 5L / 4;
    }

    /** Returns the keys that were there already, which are left as they are. */
    public List<Bytes> write(Map<Bytes, Value> entries) {
        steps.requireMemory(entries.entrySet().stream()
                .mapToLong(entry -> memory(entry.getKey(), entry.getValue()))
                .sum());
        long deadline = steps.cache().now() + ttl.toMillis();
        List<Change> made = steps.write(entries.entrySet().stream()
                .map(entry -> Change.create(entry.getKey(), entry.getValue(), deadline))
                .toList());
        waiting.addAll(made);
        Set<Bytes> taken = new LinkedHashSet<>(entries.keySet());
        made.forEach(change -> taken.remove(change.key()));
        return List.copyOf(taken);
    }

    public boolean isEmpty() {
        return waiting.isEmpty();
    }

    /**
     * Ends the probation of all keys written so far.
     *
     * @param stillTrue from a reading of the database that began after the writes
     */
    public void settle(Predicate<Change> stillTrue, Reason ifNot, ToLongFunction<Bytes> ttlMillis) {
        Map<Boolean, List<Change>> verdicts = waiting.stream().collect(Collectors.partitioningBy(stillTrue));
        waiting.clear();
        Paging.forEach(Objects.requireNonNull(verdicts.get(false)), page -> {
            steps.write(page.stream()
                    .map(created -> Change.delete(created.key(), created.after()))
                    .toList());
            steps.count(ifNot, page.size());
        });
        Paging.forEach(Objects.requireNonNull(verdicts.get(true)), page -> {
            long now = steps.cache().now();
            int kept = steps.write(page.stream()
                            .map(created -> Change.expire(
                                    created.key(), created.after(), now + ttlMillis.applyAsLong(created.key())))
                            .toList())
                    .size();
            steps.done(kept);
            steps.count(
                    steps.cache().now() < page.get(0).after().deadline() ? Reason.CHANGED : Reason.NOT_CONFIRMED,
                    page.size() - kept);
        });
    }
}
