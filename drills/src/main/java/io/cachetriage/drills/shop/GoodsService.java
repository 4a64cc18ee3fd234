package io.cachetriage.drills.shop;

import io.cachetriage.drills.shop.control.Dial;
import io.cachetriage.drills.shop.control.Dials;
import io.cachetriage.drills.shop.database.GoodsTable;
import io.cachetriage.drills.shop.database.Item;
import io.cachetriage.drills.workload.Workload;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;

/** The cache-aside read: ask Redis, and on a miss ask MySQL and tell Redis. */
final class GoodsService {
    private static final Duration LOCK_RETRY = Duration.ofMillis(50);
    private static final int LOCK_ATTEMPTS = 100;

    private final String featuredId;
    private final GoodsCache cache;
    private final GoodsTable table;
    private final Lifetimes lifetimes;
    private final Dials dials;
    private final Executor workers;

    GoodsService(
            Workload workload, GoodsCache cache, GoodsTable table, Lifetimes lifetimes, Dials dials, Executor workers) {
        this.featuredId = workload.goods().featuredId();
        this.cache = cache;
        this.table = table;
        this.lifetimes = lifetimes;
        this.dials = dials;
        this.workers = workers;
    }

    /** Bodies by id, for distinct ids. Goods that do not exist have none, or the marker. */
    CompletionStage<Map<String, String>> read(List<String> ids) {
        return cache.read(ids)
                .thenCompose(cached -> cached.size() == ids.size()
                        ? CompletableFuture.completedFuture(cached)
                        : CompletableFuture.supplyAsync(() -> complete(ids, cached), workers));
    }

    CompletionStage<?> edit(String id) {
        table.raisePrice(id);
        return cache.delete(id);
    }

    /** Caches the goods afresh, whether or not they are cached now. */
    void refresh(String id) {
        table.find(List.of(id)).forEach(item -> cache.replace(item, lifetimes.fresh(id)));
    }

    Map<String, String> rebuild(List<String> ids) {
        Map<String, String> bodies = new HashMap<>();
        for (Item item : table.find(ids)) {
            if (item.id().equals(featuredId)) {
                pause(Duration.ofMillis(Math.round(1000 * dials.get(Dial.FEATURED_RENDERING))));
            }
            cache.store(item, lifetimes.fresh(item.id()));
            bodies.put(item.id(), item.body());
        }
        ids.stream().filter(id -> !bodies.containsKey(id)).forEach(cache::markAbsent);
        return bodies;
    }

    private Map<String, String> complete(List<String> ids, Map<String, String> cached) {
        List<String> missing = ids.stream()
                .filter(id -> !cached.containsKey(id) && !cache.isMarkedElsewhere(id))
                .toList();
        Map<String, String> bodies = new HashMap<>(cached);
        if (missing.equals(List.of(featuredId)) && dials.isOn(Dial.FEATURED_MUTEX)) {
            bodies.putAll(rebuildFeaturedAlone());
        } else if (!missing.isEmpty()) {
            bodies.putAll(rebuild(missing));
        }
        return bodies;
    }

    private Map<String, String> rebuildFeaturedAlone() {
        for (int attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
            if (cache.tryLock(featuredId)) {
                try {
                    Map<String, String> cached = cache.readNow(featuredId);
                    return cached.isEmpty() ? rebuild(List.of(featuredId)) : cached;
                } finally {
                    cache.unlock(featuredId);
                }
            }
            pause(LOCK_RETRY);
            Map<String, String> cached = cache.readNow(featuredId);
            if (!cached.isEmpty()) {
                return cached;
            }
        }
        throw new IllegalStateException("The rebuild lock was never released");
    }

    private static void pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CompletionException(e);
        }
    }
}
