package io.cachetriage.app.deployments;

import static io.cachetriage.app.deployments.ClusterJourney.address;
import static io.cachetriage.app.deployments.ClusterJourney.roles;
import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.app.Ran;
import io.cachetriage.drills.servers.PrivateMariaDb;
import io.cachetriage.drills.servers.PrivateRedis;
import io.cachetriage.drills.servers.PrivateSentinels;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Stream;

/** A group whose replica serves the reads, given by two Sentinels of which the first is down. */
final class SentinelJourney {
    private SentinelJourney() {}

    static void run(Path home) throws SQLException {
        try (PrivateSentinels group = PrivateSentinels.start();
                PrivateMariaDb database = PrivateMariaDb.start();
                Shoppers shoppers = new Shoppers(group.nodes().get(0), database)) {
            PrivateRedis replica = group.nodes().get(1);
            String sentinels = address(group.sentinels().get(0)) + ","
                    + address(group.sentinels().get(1));
            group.sentinels().get(0).stop();
            shoppers.readFrom(replica);
            assertThat(Ran.command(home, "watch", "--redis", sentinels + "?master=other")
                            .err())
                    .contains("knows no master of this name");
            assertThat(Ran.command(
                                    home,
                                    "watch",
                                    "--redis",
                                    group.sentinels().get(1).uri())
                            .err())
                    .contains("add ?master=NAME");

            String redis = "redis://watcher:sesame@" + sentinels + "?master=shop";
            lockDown(
                    group,
                    new Prescription(
                            Ran.command(home, "doctor", "--redis", redis).out()));
            try (Operator operator = new Operator(
                    Map.of("CACHETRIAGE_HOME", home.toString()), "--redis", redis, "--mysql", database.uri())) {
                operator.awaitSample(sample -> sample.get("outlook").asString().equals("healthy")
                        && "replica".equals(roles(sample).get(address(replica)))
                        && sample.at("/nodes/1/share").asDouble(0) > 0.99);

                operator.losesAFixTo(group::failOver);
                shoppers.writeTo(replica);
                operator.renewsAllGoods(shoppers);
                operator.seesPenetration(shoppers);
            }
        }
    }

    /** The Sentinel that is left needs the login too. */
    private static void lockDown(PrivateSentinels group, Prescription prescription) {
        PrivateRedis sentinel = group.sentinels().get(1);
        Stream.concat(group.nodes().stream(), Stream.of(sentinel))
                .forEach(server -> Prescription.acl(server, "ACL SETUSER watcher >sesame"));
        for (PrivateRedis node : group.nodes()) {
            prescription.run("To watch, on each Redis", node);
            prescription.run("To fix as well, on each Redis", node);
        }
        prescription.run("To watch, on each Sentinel", sentinel);
        Prescription.acl(sentinel, "ACL SETUSER default resetpass >other");
    }
}
