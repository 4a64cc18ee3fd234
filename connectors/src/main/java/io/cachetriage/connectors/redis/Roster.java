package io.cachetriage.connectors.redis;

import io.cachetriage.core.target.Address;
import java.util.List;

/** Knows the nodes behind one address. For one thread. */
public interface Roster extends AutoCloseable {
    int MOST_NODES = 128;

    /** Of a cluster, unless the address is that of Sentinels. */
    static Roster of(Address address, RedisClients clients) {
        String master = address.options().master();
        return master == null ? new ClusterRoster(address, clients) : new SentinelRoster(address, master, clients);
    }

    /** Asks anew, or throws a {@link Failure}. The primaries come first. */
    List<Member> members();

    @Override
    void close();
}
