package io.cachetriage.app.deployments;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.drills.servers.PrivateCluster;
import io.cachetriage.drills.servers.PrivateMariaDb;
import io.cachetriage.drills.servers.PrivateRedis;
import io.cachetriage.drills.servers.PrivateServer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Three primaries and a replica, given by one node's address. */
final class ClusterJourney {
    private ClusterJourney() {}

    static void run(Path home) throws SQLException {
        Map<String, String> environment = Map.of("CACHETRIAGE_HOME", home.toString());
        try (PrivateCluster cluster = PrivateCluster.start();
                PrivateMariaDb database = PrivateMariaDb.start();
                Shoppers shoppers = new Shoppers(cluster.nodes().get(1), database);
                Operator operator = new Operator(
                        environment, "--redis", cluster.nodes().get(1).uri(), "--mysql", database.uri())) {
            List<PrivateRedis> nodes = cluster.nodes();
            JsonNode healthy = operator.awaitSample(
                    sample -> sample.get("outlook").asString().equals("healthy")
                            && roles(sample).size() == 4);
            assertThat(roles(healthy).values()).containsExactlyInAnyOrder("primary", "primary", "primary", "replica");
            assertThat(healthy.get("nodes")
                            .valueStream()
                            .limit(3)
                            .mapToLong(node -> node.get("keys").asLong())
                            .sum())
                    .isEqualTo(Shoppers.GOODS);

            operator.renewsAllGoods(shoppers);
            operator.losesAFixTo(cluster::failOver);
            nodes.get(2).commands().keys("goods:*").stream()
                    .limit(20)
                    .forEach(key -> cluster.moveSlotOf(key, nodes.get(2), nodes.get(1)));
            operator.awaitSample(sample -> "primary".equals(roles(sample).get(address(nodes.get(3)))));
            operator.seesPenetration(shoppers);

            // It is the seed that hangs.
            shoppers.stop();
            nodes.get(1).freeze();
            JsonNode part = operator.awaitSample(sample ->
                    sample.toString().contains("timed-out") && roles(sample).size() == 3);
            assertThat(roles(part)).doesNotContainKey(address(nodes.get(1)));
            assertThat(part.get("missing").toString()).contains("cache-nodes");
            assertThat(operator.events("incident"))
                    .allMatch(incident -> incident.get("kind").asString().equals("penetration"));
        }
    }

    /** Of the Redis nodes that gave a reading. */
    static Map<String, String> roles(JsonNode sample) {
        return sample.get("nodes")
                .valueStream()
                .filter(node -> !node.get("role").isNull())
                .collect(Collectors.toMap(
                        node -> node.get("address").asString(),
                        node -> node.get("role").asString()));
    }

    static String address(PrivateServer server) {
        return "127.0.0.1:" + server.port();
    }
}
