package io.cachetriage.connectors.redis;

import io.cachetriage.connectors.redis.Wire.Name;
import io.cachetriage.core.fix.access.Change;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.access.SlowLink;
import io.cachetriage.core.fix.access.Value;
import io.cachetriage.core.fix.guard.Paging;
import io.cachetriage.core.model.key.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compare-and-set by WATCH and MULTI, where scripts are denied. It takes several round trips a key. */
record WatchedWrites(RedisCache cache) {
    private static final Name WATCH = Name.of("watch");
    private static final Name UNWATCH = Name.of("unwatch");
    private static final Name MULTI = Name.of("multi");
    private static final Name EXEC = Name.of("exec");
    private static final Name PEXPIREAT = Name.of("pexpireat");
    private static final Name SET = Name.of("set");

    private static final int KEYS_FOR_EACH_SCALE = 25;

    /** An empty transaction. A denied EXEC ends it too. */
    static boolean isAllowed(Wire wire, String probeKey) {
        return wire.accepts(UNWATCH.with())
                && wire.accepts(WATCH.with(probeKey))
                && wire.accepts(MULTI.with())
                && wire.accepts(EXEC.with());
    }

    /** Over a slow link keys share a transaction, unless they may be in different slots. */
    List<Boolean> apply(List<Change> changes) {
        int scale = SlowLink.scale(cache.wire().roundTrip());
        boolean shared = scale > 1
                && !cache.isClustered()
                && changes.stream()
                                .map(change -> change.before().depth())
                                .distinct()
                                .count()
                        == 1;
        List<Boolean> outcomes = new ArrayList<>();
        Paging.forEach(
                changes, shared ? scale * KEYS_FOR_EACH_SCALE : 1, group -> outcomes.addAll(applyTogether(group)));
        return outcomes;
    }

    private List<Boolean> applyTogether(List<Change> changes) {
        Wire wire = cache.wire();
        List<Bytes> keys = changes.stream().map(Change::key).toList();
        wire.send(WATCH.with(keys.toArray()));
        List<KeyState> found = cache.inspect(keys, changes.get(0).before().depth());
        List<Boolean> due = IntStream.range(0, changes.size())
                .mapToObj(i -> isDue(changes.get(i), found.get(i)))
                .toList();
        if (!due.contains(true)) {
            wire.send(UNWATCH.with());
            return due;
        }
        // Apart from the rest, which would run unguarded if MULTI failed.
        wire.send(MULTI.with());
        Stream<Wire.Call> writes = IntStream.range(0, changes.size())
                .filter(due::get)
                .boxed()
                .flatMap(i -> commands(changes.get(i)).stream());
        List<Wire.Reply> replies =
                wire.send(Stream.concat(writes, Stream.of(EXEC.with())).toList());
        if (!replies.get(replies.size() - 1).isNil()) {
            return due;
        } else if (changes.size() == 1) {
            return List.of(false);
        }
        // One of them was written meanwhile, and nothing was done.
        int half = changes.size() / 2;
        return Stream.concat(
                        applyTogether(changes.subList(0, half)).stream(),
                        applyTogether(changes.subList(half, changes.size())).stream())
                .toList();
    }

    private boolean isDue(Change change, KeyState found) {
        boolean setsDeadline = change.action() == Change.Action.EXPIRE || change.action() == Change.Action.CREATE;
        return found.version().sameAs(change.before(), cache.deadlineTolerance())
                && !(setsDeadline && change.after().deadline() < cache.now() + RedisWriter.LEAST_LIFE.toMillis());
    }

    private static List<Wire.Call> commands(Change change) {
        List<Object> stored = Stream.concat(Stream.of(change.key()), RedisWriter.arguments(change.value()).stream())
                .toList();
        Wire.Call expire = PEXPIREAT.with(change.key(), change.after().deadline());
        return switch (change.action()) {
            case EXPIRE -> List.of(expire);
            case CREATE ->
                List.of(new Wire.Call(change.value() instanceof Value.Hash ? Name.of("hset") : SET, stored), expire);
            case REPLACE ->
                Stream.concat(
                                Stream.of(SET.with(change.key(), stored.get(1), "KEEPTTL")),
                                Stream.ofNullable(change.channel())
                                        .map(channel -> Name.of("publish").with(channel, stored.get(1))))
                        .toList();
            case DELETE -> List.of(Name.of("unlink").with(change.key()));
        };
    }
}
