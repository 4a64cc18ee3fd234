package io.cachetriage.realapps.spring;

import io.cachetriage.drills.servers.Sandbox;
import io.cachetriage.realapps.load.Site;
import io.cachetriage.realapps.play.Cache;
import io.cachetriage.realapps.play.Database;
import io.cachetriage.realapps.play.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Starts the shop from what Maven built. */
final class ShopServer {
    private static final Path BUILT = Path.of("real-apps/spring-shop/target").toAbsolutePath();

    private ShopServer() {}

    static Site start(Sandbox sandbox, Cache cache, Database database) throws IOException {
        List<String> command = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx384m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + sandbox.folder(),
                "-cp",
                BUILT.resolve("classes") + ":" + Files.readString(BUILT.resolve("classpath")),
                "io.cachetriage.springshop.SpringShop",
                "--server.port=0",
                "--spring.data.redis.port=" + cache.port(),
                "--spring.datasource.url=jdbc:mariadb://" + database.address() + "/" + Database.NAME,
                "--spring.datasource.username=" + Database.USER);
        Map<String, String> environment = Map.of("SPRING_DATASOURCE_PASSWORD", database.password());
        return WebServer.start(sandbox, command, environment, "Tomcat started on port ", "Started SpringShop");
    }
}
