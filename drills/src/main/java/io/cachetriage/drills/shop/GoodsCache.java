package io.cachetriage.drills.shop;

import io.cachetriage.drills.workload.Caching;
import io.cachetriage.drills.workload.Caching.Markers;
import io.cachetriage.drills.workload.Caching.Storage;
import io.lettuce.core.KeyValue;
import io.lettuce.core.SetArgs;
import io.lettuce.core.api.async.RedisAsyncCommands;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;

/** The goods' keys in Redis, in the workload's naming and format. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write leaves a miss, which the next read repairs.
final class GoodsCache {
    /** The body of goods that do not exist. */
    static final String MARKER = "NULL";

    private static final Duration MARKER_TTL = Duration.ofSeconds(60);
    private static final Duration LOCK_TTL = Duration.ofSeconds(15);

    private final RedisLink link;
    private final RedisAsyncCommands<String, String> redis;
    private final Caching caching;
    private final Dials dials;

    GoodsCache(RedisLink link, Caching caching, Dials dials) {
        this.link = link;
        this.redis = link.commands();
        this.caching = caching;
        this.dials = dials;
    }

    /** The cached bodies by id. Only MGET takes several ids. A Redis that fails holds nothing. */
    CompletionStage<Map<String, String>> read(List<String> ids) {
        String id = ids.get(0);
        CompletionStage<Map<String, String>> bodies = switch (caching.storage()) {
            case STRING -> redis.get(key(id)).thenApply(body -> body == null ? Map.of() : Map.of(id, body));
            case HASH -> redis.hgetall(key(id)).thenApply(hash -> hash.isEmpty() ? Map.of() : Map.of(id, bodyOf(hash)));
            case MGET ->
                redis.mget(ids.stream().map(this::key).toArray(String[]::new)).thenApply(values -> byId(ids, values));
        };
        return bodies.exceptionally(failure -> Map.of());
    }

    CompletionStage<?> write(Item item, Duration ttl) {
        return write(item.id(), Map.of("name", item.name(), "price", item.price(), "body", item.body()), ttl);
    }

    boolean isMarkedElsewhere(String id) {
        return caching.markers() == Markers.OTHER_KEY
                && link.await(redis.get(caching.naming().markerKey(id)).handle((marker, failure) -> marker != null));
    }

    void markAbsent(String id) {
        if (caching.markers() == Markers.SAME_KEY) {
            write(id, Map.of("body", MARKER), MARKER_TTL);
        } else if (caching.markers() == Markers.OTHER_KEY) {
            redis.setex(caching.naming().markerKey(id), MARKER_TTL.toSeconds(), "1");
        }
    }

    CompletionStage<?> expireAt(String id, Instant deadline) {
        return redis.pexpireat(key(id), deadline);
    }

    CompletionStage<?> delete(String id) {
        return redis.del(key(id));
    }

    boolean tryLock(String id) {
        return link.await(redis.set("lock:" + key(id), "1", SetArgs.Builder.nx().px(LOCK_TTL))) != null;
    }

    void unlock(String id) {
        redis.del("lock:" + key(id));
    }

    Map<String, String> readNow(String id) {
        return link.await(read(List.of(id)));
    }

    private CompletionStage<?> write(String id, Map<String, String> fields, Duration ttl) {
        if (caching.storage() == Storage.HASH) {
            redis.hset(key(id), fields);
            return redis.pexpire(key(id), ttl);
        }
        return redis.set(key(id), fields.get("body"), SetArgs.Builder.px(ttl));
    }

    private String key(String id) {
        return dials.isOn(Dial.NEXT_RELEASE)
                ? caching.naming().nextKey(id)
                : caching.naming().key(id);
    }

    /** Field names come back in the keys' encoding, so they may have a header before them. */
    private static String bodyOf(Map<String, String> hash) {
        for (Map.Entry<String, String> field : hash.entrySet()) {
            if (field.getKey().endsWith("body")) {
                return field.getValue();
            }
        }
        return MARKER;
    }

    private static Map<String, String> byId(List<String> ids, List<KeyValue<String, String>> values) {
        Map<String, String> bodies = new HashMap<>();
        for (int i = 0; i < ids.size(); i++) {
            if (values.get(i).hasValue()) {
                bodies.put(ids.get(i), values.get(i).getValue());
            }
        }
        return bodies;
    }
}
