package io.cachetriage.connectors.redis;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.observation.RecentMap;
import io.cachetriage.core.target.Address;
import io.cachetriage.core.target.Endpoint;
import io.lettuce.core.RedisURI;
import io.lettuce.core.cluster.models.partitions.ClusterPartitionParser;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode.NodeFlag;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks a cluster for its nodes: a seed at first, and any node that it knows once the seeds are gone. */
final class ClusterRoster implements Roster {
    private static final Wire.Call NODES = Wire.Name.of("cluster").with("NODES");

    private final Address seeds;
    private final RedisClients clients;
    private final Contact contact;
    /** By node id. Behind a port forward, a seed cannot be reached at the address that it announces. */
    private final Map<String, Address> forwarded = new RecentMap<>(MOST_NODES);

    private final Set<Address> seedsTried = new HashSet<>();

    private List<Member> known = List.of();

    ClusterRoster(Address seeds, RedisClients clients) {
        this.seeds = seeds;
        this.clients = clients;
        contact = new Contact(clients);
    }

    @Override
    public List<Member> members() {
        known = contact.ask(
                Stream.concat(seeds.nodes().stream(), known.stream().map(Member::address))
                        .distinct()
                        .toList(),
                this::read);
        return known;
    }

    @Override
    public void close() {
        contact.close();
    }

    private List<Member> read(Wire wire) {
        List<Member> members = new ArrayList<>();
        for (RedisClusterNode node :
                ClusterPartitionParser.parse(wire.send(NODES).text(0))) {
            Address announced = announced(node);
            if (node.is(NodeFlag.MYSELF)
                    && seeds.nodes().contains(wire.address())
                    && seedsTried.add(wire.address())
                    && (announced == null || !answersAt(announced, wire))) {
                forwarded.put(node.getNodeId(), wire.address());
            }
            Address address = forwarded.getOrDefault(node.getNodeId(), announced);
            if (address != null && !node.is(NodeFlag.HANDSHAKE)) {
                BitSet slots = new BitSet();
                node.forEachSlot(slots::set);
                members.add(new Member(address, !slots.isEmpty(), slots.isEmpty() && node.is(NodeFlag.FAIL), slots));
            }
        }
        if (members.size() > MOST_NODES) {
            throw wire.failure(Problem.TOO_MANY_NODES);
        }
        if (members.stream().noneMatch(Member::primary)) {
            throw wire.failure(Problem.CLUSTER_UNSETTLED);
        }
        members.sort(Comparator.comparing((Member member) -> !member.primary())
                .thenComparing(member -> member.address().hostAndPort()));
        return List.copyOf(members);
    }

    private @Nullable Address announced(RedisClusterNode node) {
        RedisURI uri = node.getUri();
        return uri == null || node.is(NodeFlag.NOADDR) ? null : seeds.at(new Endpoint(uri.getHost(), uri.getPort()));
    }

    /** The announced address is preferred, because a seed's name may stand for a different node each time. */
    private boolean answersAt(Address announced, Wire seed) {
        if (announced.equals(seed.address())) {
            return true;
        }
        try (Wire direct = Wire.open(announced, clients)) {
            return runId(direct).equals(runId(seed));
        } catch (Failure unreachable) {
            return false;
        }
    }

    private static String runId(Wire wire) {
        return wire.info().text("run_id");
    }
}
