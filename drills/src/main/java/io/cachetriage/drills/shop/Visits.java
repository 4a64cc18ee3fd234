package io.cachetriage.drills.shop;

import static io.cachetriage.drills.shop.Flow.Source.CUSTOMERS;
import static io.cachetriage.drills.shop.Flow.Source.MACHINES;
import static io.cachetriage.drills.shop.Flow.Source.QUEUE_OF_CUSTOMERS;

import io.cachetriage.drills.workload.Goods;
import io.cachetriage.drills.workload.Traffic;
import io.cachetriage.drills.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Every kind of request that the load generator can send. */
record Visits(
        Workload workload,
        Popularity popularity,
        GoodsService service,
        GoodsTable table,
        SideKeys sideKeys,
        Dials dials,
        Executor workers) {
    private static final long FIRST_ABSENT = 1_000_000;
    private static final long LAST_ABSENT = 999_999_999;
    private static final int REHEARSALS = 400;

    List<Flow> flows() {
        Traffic traffic = workload.traffic();
        Goods goods = workload.goods();
        AtomicLong crawler = new AtomicLong(FIRST_ABSENT);
        return List.of(
                usual(1.0 / workload.caching().storage().keysPerRequest(), this::browse),
                usual(traffic.uncachedShare(), () -> onWorker(table::listOrders)),
                usual(traffic.emptyShare(), () -> onWorker(table::findCoupon)),
                usual(traffic.editShare(), () -> onWorker(() -> service.edit(rarelyRead()))),
                usual(traffic.sideShare() / 2, sideKeys::checkLogin),
                usual(traffic.sideShare() / 2, sideKeys::count),
                dialled(QUEUE_OF_CUSTOMERS, Dial.FEATURED_READS, () -> read(goods.featuredId())),
                dialled(CUSTOMERS, Dial.DENY_LIST_READS, sideKeys::checkDenyList),
                dialled(MACHINES, Dial.RANDOM_IDS, () -> read(goods.id(random().nextLong(FIRST_ABSENT, LAST_ABSENT)))),
                dialled(MACHINES, Dial.SEQUENTIAL_IDS, () -> read(goods.id(crawler.getAndIncrement()))),
                dialled(MACHINES, Dial.DEAD_LINK_READS, () -> read(deadLink())),
                dialled(MACHINES, Dial.EXPORTS, sideKeys::writeExport));
    }

    /** Runs the hit and miss paths until they are compiled, so that the first seconds of load are like the rest. */
    void rehearse(RedisLink redis) {
        // Lookups queue in a saturable database, where hundreds of them would take seconds.
        int rebuilds = workload.database().saturable() ? REHEARSALS / 20 : REHEARSALS;
        for (int i = 0; i < REHEARSALS; i++) {
            table.listOrders();
            redis.await(read(workload.goods().idAtRank(1 + i % 100)));
            if (i < rebuilds) {
                service.rebuild(List.of(rarelyRead()));
            }
        }
        redis.await(browse());
    }

    private CompletionStage<?> browse() {
        List<String> ids = new ArrayList<>();
        while (ids.size() < workload.caching().storage().keysPerRequest()) {
            String id = workload.goods().idAtRank(popularity.drawRank());
            if (!ids.contains(id)) {
                ids.add(id);
            }
        }
        return service.read(ids);
    }

    private CompletionStage<?> read(String id) {
        return service.read(List.of(id));
    }

    private String rarelyRead() {
        int count = workload.goods().count();
        return workload.goods().idAtRank(random().nextInt(count / 10, count));
    }

    private String deadLink() {
        return workload.goods().deadId(random().nextInt(Math.max(1, (int) dials.get(Dial.DEAD_LINKS))));
    }

    private CompletionStage<?> onWorker(Runnable work) {
        // Composed, so that being turned away fails the request instead of the load generator.
        return CompletableFuture.completedFuture(work).thenAcceptAsync(Runnable::run, workers);
    }

    private Flow usual(double share, Supplier<CompletionStage<?>> request) {
        return new Flow(CUSTOMERS, () -> share * workload.traffic().rate() * dials.get(Dial.TRAFFIC), request);
    }

    private Flow dialled(Flow.Source source, Dial dial, Supplier<CompletionStage<?>> request) {
        return new Flow(source, () -> dials.get(dial), request);
    }

    private static ThreadLocalRandom random() {
        return ThreadLocalRandom.current();
    }
}
