package io.cachetriage.connectors.redis;

import io.cachetriage.core.activity.Activity;
import io.cachetriage.core.fix.access.Change;
import io.cachetriage.core.fix.access.Value;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The only class through which anything is written to a watched Redis. */
public final class RedisWriter {
    /** Setting a deadline that has passed deletes the key, so one that is this near is not set. */
    static final Duration LEAST_LIFE = Duration.ofMillis(100);

    private final Primaries primaries;
    private final Map<RedisCache, Function<List<Change>, List<Boolean>>> writes = new HashMap<>();

    public RedisWriter(Primaries primaries) {
        this.primaries = primaries;
    }

    public List<Boolean> apply(List<Change> changes) {
        return primaries.route(changes, Change::key, this::applyOn);
    }

    private List<Boolean> applyOn(RedisCache cache, List<Change> changes) {
        long stores = changes.stream().filter(change -> change.value() != null).count();
        long deletes = changes.stream()
                .filter(change -> change.action() == Change.Action.DELETE)
                .count();
        if (stores + deletes > 0) {
            cache.announce(new Activity.CacheWork(0, 0, stores, deletes));
        }
        return writes.computeIfAbsent(cache, RedisWriter::writes).apply(changes);
    }

    private static Function<List<Change>, List<Boolean>> writes(RedisCache cache) {
        return ScriptedWrites.isAllowed(cache) ? new ScriptedWrites(cache)::apply : new WatchedWrites(cache)::apply;
    }

    /** A string, or a hash's fields and values in turn. */
    static List<Object> arguments(@Nullable Value value) {
        if (value instanceof Value.Hash hash) {
            return hash.fields().entrySet().stream()
                    .<Object>flatMap(field -> Stream.of(field.getKey(), field.getValue()))
                    .toList();
        }
        return value instanceof Value.Text text ? List.of(text.bytes()) : List.of();
    }
}
