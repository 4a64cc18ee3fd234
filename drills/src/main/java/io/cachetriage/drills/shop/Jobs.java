package io.cachetriage.drills.shop;

import io.cachetriage.drills.workload.Goods;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletionStage;

/** Carries out each {@link Job}. */
record Jobs(
        Goods goods,
        RedisLink redis,
        GoodsCache cache,
        GoodsTable table,
        GoodsService service,
        Lifetimes lifetimes,
        SideKeys sideKeys) {
    private static final int PAGE = 1_000;

    void run(Job job, Instant deadline) {
        switch (job) {
            case WARM -> warm();
            case EXPIRE_ALL -> expireEvery(1, deadline);
            case EXPIRE_THIRD -> expireEvery(3, deadline);
            case EXPIRE_FEATURED -> redis.await(cache.expireAt(goods.featuredId(), deadline));
            case WRITE_DRAFTS -> sideKeys.writeDrafts(deadline);
            case EDIT_FEATURED -> redis.await(service.edit(goods.featuredId()));
            case REFRESH_FEATURED -> service.rebuild(List.of(goods.featuredId()));
            case FOLLOW_DEAD_LINK -> service.rebuild(List.of(goods.deadId(0)));
        }
    }

    void warm() {
        for (int from = 0; from < goods.count(); from += PAGE) {
            CompletionStage<?> last = null;
            int rank = from;
            for (Item item : table.byRank(from, PAGE)) {
                var ttl = lifetimes.remaining(rank++, item.id());
                if (ttl.isPresent()) {
                    last = cache.write(item, ttl.get());
                }
            }
            if (last != null) {
                redis.await(last);
            }
        }
    }

    private void expireEvery(int nth, Instant deadline) {
        redis.inBatches(goods.count() / nth, i -> cache.expireAt(goods.idAtRank(i * nth + nth / 2), deadline));
    }
}
