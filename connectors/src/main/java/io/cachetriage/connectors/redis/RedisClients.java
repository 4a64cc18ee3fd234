package io.cachetriage.connectors.redis;

import io.cachetriage.connectors.net.Route;
import io.lettuce.core.resource.ClientResources;
import io.netty.resolver.DefaultAddressResolverGroup;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What the connections to all nodes of one target share: the route, and threads that run while any is in use. */
public final class RedisClients {
    private final Route route;
    private @Nullable ClientResources shared;
    private int users;

    public RedisClients(Route route) {
        this.route = route;
    }

    Route route() {
        return route;
    }

    /** To be followed by one {@link #release()}. */
    synchronized ClientResources.Builder borrow() {
        if (shared == null) {
            shared = builder().ioThreadPoolSize(2).computationThreadPoolSize(2).build();
        }
        users++;
        return builder()
                .eventLoopGroupProvider(shared.eventLoopGroupProvider())
                .eventExecutorGroup(shared.eventExecutorGroup())
                .timer(shared.timer());
    }

    synchronized void release() {
        if (--users == 0 && shared != null) {
            shared.shutdown(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
            shared = null;
        }
    }

    private static ClientResources.Builder builder() {
        return ClientResources.builder().addressResolverGroup(DefaultAddressResolverGroup.INSTANCE);
    }
}
