package io.cachetriage.connectors.redis;

import io.cachetriage.connectors.redis.Wire.Name;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.Change;
import io.cachetriage.core.fix.access.KeyVersion;
import io.cachetriage.core.fix.access.Value;
import java.util.List;
import java.util.stream.Stream;

/** Compare-and-set by WATCH and MULTI, where scripts are denied. It takes several round trips a key. */
record WatchedWrites(RedisCache cache) {
    private static final Name WATCH = Name.of("watch");
    private static final Name UNWATCH = Name.of("unwatch");
    private static final Name MULTI = Name.of("multi");
    private static final Name EXEC = Name.of("exec");
    private static final Name PEXPIREAT = Name.of("pexpireat");
    private static final Name SET = Name.of("set");

    /** An empty transaction. A denied EXEC ends it too. */
    static boolean isAllowed(Wire wire, String probeKey) {
        try {
            return wire.allows(UNWATCH.with())
                    && wire.allows(WATCH.with(probeKey))
                    && wire.allows(MULTI.with())
                    && wire.allows(EXEC.with());
        } catch (Failure failure) {
            if (failure.problem() == Problem.REDIS_REJECTED) {
                return false;
            }
            throw failure;
        }
    }

    List<Boolean> apply(List<Change> changes) {
        return changes.stream().map(this::applyOne).toList();
    }

    private boolean applyOne(Change change) {
        Wire wire = cache.wire();
        wire.send(WATCH.with(change.key()));
        KeyVersion found = cache.inspect(List.of(change.key()), change.before().depth())
                .get(0)
                .held();
        boolean setsDeadline = change.action() == Change.Action.EXPIRE || change.action() == Change.Action.CREATE;
        if (!found.sameAs(change.before(), cache.deadlineTolerance())
                || (setsDeadline && change.after().deadline() < cache.now() + RedisWriter.LEAST_LIFE.toMillis())) {
            wire.send(UNWATCH.with());
            return false;
        }
        // Apart from the rest, which would run unguarded if MULTI failed.
        wire.send(MULTI.with());
        List<Wire.Reply> replies = wire.send(
                Stream.concat(commands(change).stream(), Stream.of(EXEC.with())).toList());
        return !replies.get(replies.size() - 1).isNil();
    }

    private static List<Wire.Call> commands(Change change) {
        List<Object> stored = Stream.concat(Stream.of(change.key()), RedisWriter.arguments(change.value()).stream())
                .toList();
        Wire.Call expire = PEXPIREAT.with(change.key(), change.after().deadline());
        return switch (change.action()) {
            case EXPIRE -> List.of(expire);
            case CREATE ->
                List.of(new Wire.Call(change.value() instanceof Value.Hash ? Name.of("hset") : SET, stored), expire);
            case REPLACE -> List.of(SET.with(change.key(), stored.get(1), "KEEPTTL"));
            case DELETE -> List.of(Name.of("unlink").with(change.key()));
        };
    }
}
