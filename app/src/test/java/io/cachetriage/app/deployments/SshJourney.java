package io.cachetriage.app.deployments;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.cachetriage.drills.servers.PrivateMariaDb;
import io.cachetriage.drills.servers.PrivateRedis;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.SQLException;

/** Redis, MySQL, the slow log and the shop's pages, all behind two SSH hosts. */
final class SshJourney {
    private SshJourney() {}

    static void run(Path folder) throws SQLException, IOException {
        try (Home home = new Home(folder);
                PrivateRedis redis = PrivateRedis.start();
                PrivateMariaDb database = PrivateMariaDb.start("--slow-query-log=ON", "--long-query-time=0");
                Shoppers shoppers = new Shoppers(redis, database);
                Operator operator = new Operator(
                        home.environment,
                        "--ssh",
                        "inner",
                        "--redis",
                        redis.uri(),
                        "--mysql",
                        database.uri(),
                        "--slow-log",
                        "ssh://inner" + database.slowLog())) {
            operator.awaitOutlook("healthy");
            home.jump.dropSessions();
            operator.awaitSample(sample -> operator.told().contains(database.port() + " gives reads"));
            operator.awaitOutlook("healthy");

            operator.seesPenetration(shoppers);
            // Without performance_schema, only the log shows the ids.
            operator.awaitIncident(incident -> incident.at("/ids/lowest").asLong(0) >= 1_000_000
                    && incident.get("queryClass").isString());

            shoppers.stop();
            redis.commands().unlink("goods:1", "goods:2", "goods:3");
            int shopPort = warmByUrl(operator, shoppers);
            assertThat(home.jump.forwardedPorts()).containsExactly(home.inner.port());
            assertThat(home.inner.forwardedPorts()).containsExactlyInAnyOrder(redis.port(), database.port(), shopPort);
        }
    }

    private static int warmByUrl(Operator operator, Shoppers shoppers) throws IOException {
        HttpServer shop = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        shop.createContext("/goods/", exchange -> {
            shoppers.visit(Integer.parseInt(exchange.getRequestURI().getPath().substring("/goods/".length())));
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        shop.start();
        try {
            int port = shop.getAddress().getPort();
            operator.fixes(
                    "warm",
                    "--query",
                    "SELECT id FROM goods",
                    "--key",
                    "goods:{id}",
                    "--url",
                    "http://127.0.0.1:" + port + "/goods/{id}");
            assertThat(shoppers.ttls()).allMatch(ttl -> ttl > 0);
            return port;
        } finally {
            shop.stop(0);
        }
    }
}
