package io.cachetriage.connectors.redis;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.target.Address;
import io.cachetriage.core.target.Endpoint;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Asks Sentinels for a group's primary and replicas. */
final class SentinelRoster implements Roster {
    private static final Wire.Name SENTINEL = Wire.Name.of("sentinel");

    private final Address address;
    private final String master;
    private final Contact contact;
    /** Sentinels are often open where their group is not, and an open one refuses any login. */
    private boolean loginNeeded;

    SentinelRoster(Address address, String master, RedisClients clients) {
        this.address = address;
        this.master = master;
        contact = new Contact(clients);
    }

    @Override
    public List<Member> members() {
        try {
            return contact.ask(
                    address.nodes().stream()
                            .map(node -> loginNeeded ? node : node.withoutLogin())
                            .toList(),
                    this::read);
        } catch (Failure failure) {
            if (loginNeeded || failure.problem() != Problem.PASSWORD_NEEDED) {
                throw failure;
            }
            loginNeeded = true;
            return members();
        }
    }

    @Override
    public void close() {
        contact.close();
    }

    private List<Member> read(Wire wire) {
        Wire.Call where = SENTINEL.with("get-master-addr-by-name", master);
        Wire.Reply primary = wire.allows(where) ? wire.send(where) : null;
        if (primary == null || primary.isNil()) {
            throw wire.failure(primary == null ? Problem.NOT_A_SENTINEL : Problem.MASTER_UNKNOWN);
        }
        Map<Address, Member> members = new LinkedHashMap<>();
        Address first = node(primary.text(0), primary.text(1));
        members.put(first, new Member(first, true, false, new BitSet()));
        for (Object replica : wire.send(SENTINEL.with("replicas", master)).parts()) {
            List<String> words = ((List<?>) replica)
                    .stream()
                            .map(word -> new String((byte[]) word, StandardCharsets.UTF_8))
                            .toList();
            Address node = node(after("ip", words), after("port", words));
            members.putIfAbsent(
                    node, new Member(node, false, after("flags", words).contains("s_down"), new BitSet()));
        }
        if (members.size() > MOST_NODES) {
            throw wire.failure(Problem.TOO_MANY_NODES);
        }
        return List.copyOf(members.values());
    }

    private Address node(String host, String port) {
        return address.at(new Endpoint(host, Integer.parseInt(port)));
    }

    private static String after(String name, List<String> words) {
        return words.get(words.indexOf(name) + 1);
    }
}
