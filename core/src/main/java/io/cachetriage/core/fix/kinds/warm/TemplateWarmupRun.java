package io.cachetriage.core.fix.kinds.warm;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.KeyVersion;
import io.cachetriage.core.fix.access.Rows;
import io.cachetriage.core.fix.access.Value;
import io.cachetriage.core.fix.guard.Steps;
import io.cachetriage.core.fix.kinds.TtlExtension;
import io.cachetriage.core.fix.kinds.TwoPhaseCacheWrite;
import io.cachetriage.core.fix.plan.Pace;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.model.key.Bytes;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Writes a warmup in rounds, hottest first. The query runs again after each, to confirm it and to feed the next. */
final class TemplateWarmupRun {
    static final Pace PACE = Pace.between(1_000, 5_000);

    private static final int SMALLEST_ROUND = 1_000;
    private static final int LARGEST_ROUND = 5_000;
    private static final int ROUNDS = 10;
    private static final int BATCH = 100;

    /**
     * One key of the plan.
     *
     * @param previewed what it held in the preview
     */
    record Item(String name, Bytes key, long ttlMillis, KeyVersion previewed) {}

    private final String query;
    private final TemplateEntries entries;
    private final List<Item> items;
    private final boolean renewCached;
    private final int mostRows;
    private final int round;
    private Map<String, Value> values = Map.of();
    private Duration queryTime = Duration.ZERO;

    TemplateWarmupRun(String query, TemplateEntries entries, List<Item> items, boolean renewCached, int mostRows) {
        this.query = query;
        this.entries = entries;
        this.items = items;
        this.renewCached = renewCached;
        this.mostRows = mostRows;
        this.round = Math.min(LARGEST_ROUND, Math.max(SMALLEST_ROUND, items.size() / ROUNDS));
    }

    int queries() {
        return items.isEmpty() ? 0 : 1 + (items.size() + round - 1) / round;
    }

    void run(Steps steps) {
        for (int from = 0; from < items.size(); from += round) {
            if (from == 0) {
                read(steps);
            }
            Map<Bytes, Item> batch = new LinkedHashMap<>();
            items.subList(from, Math.min(items.size(), from + round)).forEach(item -> batch.put(item.key(), item));
            // Resting as long as the query took keeps the warmup to half of one database thread.
            if (!round(batch, steps) || (from + round < items.size() && !steps.rest(queryTime))) {
                return;
            }
        }
        // A few rows change in any live table. If most do, the cache is still cold, and a deploy must not go on.
        if (steps.counted(Reason.ROW_CHANGED) > items.size() / 2) {
            throw new Failure(Problem.ROWS_KEEP_CHANGING);
        }
    }

    private boolean round(Map<Bytes, Item> all, Steps steps) {
        TwoPhaseCacheWrite probation =
                new TwoPhaseCacheWrite(steps, TwoPhaseCacheWrite.TTL.plus(queryTime.multipliedBy(3)));
        boolean whole = steps.inBatches(List.copyOf(all.values()), BATCH, batch -> write(batch, probation, steps));
        if (!probation.isEmpty()) {
            read(steps);
            Function<Bytes, Item> itemOf = key -> Objects.requireNonNull(all.get(key));
            probation.settle(
                    created -> Objects.equals(
                            created.value(),
                            values.get(itemOf.apply(created.key()).name())),
                    Reason.ROW_CHANGED,
                    key -> itemOf.apply(key).ttlMillis());
        }
        return whole;
    }

    private void write(List<Item> batch, TwoPhaseCacheWrite probation, Steps steps) {
        Map<Bytes, Value> writes = new LinkedHashMap<>();
        for (Item item : batch) {
            Value value = values.get(item.name());
            if (value == null) {
                steps.count(Reason.ROW_CHANGED, 1);
            } else {
                writes.put(item.key(), value);
            }
        }
        List<Bytes> cached = probation.write(writes);
        if (renewCached && !cached.isEmpty()) {
            TtlExtension.judgeAgain(
                    batch.stream()
                            .filter(item -> cached.contains(item.key()))
                            .map(item -> new TtlExtension(item.key(), item.previewed(), now -> now + item.ttlMillis()))
                            .toList(),
                    steps);
        } else {
            steps.count(Reason.ALREADY_CACHED, cached.size());
        }
    }

    private void read(Steps steps) {
        // The old rows go first, so that two sets are never held at once.
        values = Map.of();
        Rows rows = steps.primary().query(query, mostRows);
        queryTime = rows.time();
        values = entries.of(rows, (name, reason) -> {});
    }
}
