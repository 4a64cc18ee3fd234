package io.cachetriage.core.target;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One Redis and what can be seen of the database behind it. */
public record Target(
        Address redis, @Nullable Address mysql, @Nullable Path slowLog) {
    /** Tells this Redis from any other. One Sentinel may know several. */
    public String redisName() {
        String master = redis.options().master();
        return (master == null ? "" : master + "@") + redis.hostAndPort();
    }
}
