package io.cachetriage.drills.shop;

import io.cachetriage.drills.shop.control.Dial;
import io.cachetriage.drills.shop.control.Dials;
import io.cachetriage.drills.shop.database.Item;
import io.cachetriage.drills.workload.Caching;
import io.cachetriage.drills.workload.Caching.Markers;
import io.cachetriage.drills.workload.Caching.Storage;
import io.cachetriage.drills.workload.ValueFormat;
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
    static final String MARKER = ValueFormat.TEXT.nullMarker();

    private static final Duration LOCK_TTL = Duration.ofSeconds(15);

    private final CacheClient client;
    private final RedisLink link;
    private final RedisAsyncCommands<String, String> redis;
    private final Caching caching;
    private final Dials dials;

    GoodsCache(CacheClient client, Dials dials) {
        this.client = client;
        this.link = client.link();
        this.redis = link.commands();
        this.caching = client.caching();
        this.dials = dials;
    }

    /** The cached bodies by id. Only MGET takes several ids. */
    CompletionStage<Map<String, String>> read(List<String> ids) {
        String id = ids.get(0);
        CompletionStage<Map<String, String>> bodies = switch (caching.storage()) {
            case STRING -> redis.get(key(id)).thenApply(body -> body == null ? Map.of() : Map.of(id, body));
            case HASH -> redis.hgetall(key(id)).thenApply(hash -> hash.isEmpty() ? Map.of() : Map.of(id, bodyOf(hash)));
            case MGET ->
                redis.mget(ids.stream().map(this::key).toArray(String[]::new)).thenApply(values -> byId(ids, values));
        };
        return client.orOnFailure(bodies, Map.of());
    }

    /** Refills goods that were missed. */
    void store(Item item, Duration ttl) {
        if (caching.storage() == Storage.HASH) {
            replace(item, ttl);
        } else {
            client.store(key(item.id()), caching.format().value(item.body()), ttl);
        }
    }

    CompletionStage<?> replace(Item item, Duration ttl) {
        String body = caching.format().value(item.body());
        return caching.storage() == Storage.HASH
                ? writeHash(item.id(), Map.of("name", item.name(), "price", item.price(), "body", body), ttl)
                : client.replace(key(item.id()), body, ttl);
    }

    boolean isMarkedElsewhere(String id) {
        return caching.markers() == Markers.OTHER_KEY
                && link.await(redis.get(caching.naming().markerKey(id)).handle((marker, failure) -> marker != null));
    }

    void markAbsent(String id) {
        String marker = caching.format().nullMarker();
        if (caching.markers() == Markers.OTHER_KEY) {
            client.store(caching.naming().markerKey(id), "1", CacheClient.MARKER_TTL);
        } else if (caching.markers() == Markers.SAME_KEY && caching.storage() == Storage.HASH) {
            writeHash(id, Map.of("body", marker), CacheClient.MARKER_TTL);
        } else if (caching.markers() == Markers.SAME_KEY) {
            client.store(key(id), marker, CacheClient.MARKER_TTL);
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

    private CompletionStage<?> writeHash(String id, Map<String, String> fields, Duration ttl) {
        redis.hset(key(id), fields);
        return redis.pexpire(key(id), ttl);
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
