package io.cachetriage.drills.shop;

import io.cachetriage.drills.workload.Workload;
import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.logging.LogManager;

/** The shop's process. */
final class ShopMain {
    static final String READY = "is open";

    /** As in a servlet container, requests that find every thread busy are turned away. */
    private static final int WORKERS = 256;

    private ShopMain() {}

    public static void main(String[] arguments) {
        // Lettuce would log every attempt to reconnect, for hours.
        LogManager.getLogManager().reset();
        int status = 0;
        try {
            run(ShopSettings.decode(System.getenv(ShopSettings.VARIABLE)));
        } catch (IOException | SQLException | ClassNotFoundException | RuntimeException e) {
            System.out.println(e);
            status = 1;
        }
        System.exit(status);
    }

    private static void run(ShopSettings settings) throws IOException, SQLException {
        Workload workload = settings.workload();
        CompletableFuture<RedisLink> connecting = CompletableFuture.supplyAsync(
                () -> new RedisLink(settings.redisPort(), workload.caching().naming()));
        SqlPool pool = new SqlPool(settings.mysql(), workload.database());
        new Schema(workload).create(pool);
        RedisLink redis = connecting.join();

        Dials dials = new Dials();
        Executor workers = new ThreadPoolExecutor(8, WORKERS, 1, TimeUnit.MINUTES, new SynchronousQueue<>());
        Popularity popularity = new Popularity(workload.goods());
        Lifetimes lifetimes = new Lifetimes(workload, popularity, dials);
        GoodsCache cache = new GoodsCache(redis, workload.caching(), dials);
        GoodsTable table = new GoodsTable(pool, workload);
        GoodsService service = new GoodsService(workload, cache, table, lifetimes, dials, workers);
        SideKeys sideKeys = new SideKeys(redis);
        Jobs jobs = new Jobs(workload.goods(), redis, cache, table, service, lifetimes, sideKeys);
        Visits visits = new Visits(workload, popularity, service, table, sideKeys, dials, workers);

        jobs.warm();
        sideKeys.logIn(workload.traffic());
        visits.rehearse(redis);
        pool.awaitFull();

        int port = new Endpoint(service, dials, jobs, settings.controlToken()).listen();
        System.out.println("http://127.0.0.1:" + port + " " + READY);
        new LoadGenerator(visits.flows(), workload.traffic(), redis).runFor(settings.lifetime());
    }
}
