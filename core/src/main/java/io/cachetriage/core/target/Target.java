package io.cachetriage.core.target;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One Redis and what can be seen of the database behind it. */
public record Target(
        Address redis, @Nullable Address mysql, @Nullable Path slowLog) {}
