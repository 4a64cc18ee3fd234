package io.cachetriage.connectors.redis;

import io.cachetriage.core.model.sampling.RawKey;
import io.cachetriage.core.model.sampling.SpotCheck;
import io.lettuce.core.LettuceFutures;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.api.StatefulRedisConnection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Checks for keys with MEMORY USAGE, which unlike EXISTS moves neither the hit rate nor a key's LRU or LFU standing. */
final class MemoryUsageCheck implements SpotCheck {
    private final StatefulRedisConnection<byte[], byte[]> connection;

    MemoryUsageCheck(StatefulRedisConnection<byte[], byte[]> connection) {
        this.connection = connection;
    }

    @Override
    public Answers ask(Questions questions) {
        Set<RawKey> keys = questions.sizes();
        Map<RawKey, Boolean> answers = new HashMap<>();
        try {
            keys.stream()
                    .collect(Collectors.groupingBy(RawKey::database))
                    .forEach((database, group) -> check(database, group, answers));
        } catch (RedisCommandExecutionException denied) {
            // The sample is still good without the checks.
        }
        Map<RawKey, Long> sizes = new HashMap<>();
        answers.forEach((key, exists) -> sizes.put(key, exists ? 1L : 0L));
        return new Answers(sizes, Map.of(), Map.of());
    }

    private void check(int database, List<RawKey> keys, Map<RawKey, Boolean> answers) {
        if (database == 0) {
            ask(keys, answers);
            return;
        }
        connection.sync().select(database);
        try {
            ask(keys, answers);
        } finally {
            connection.sync().select(0);
        }
    }

    /** The first key goes alone, so that a server that denies the command is asked once and not for every key. */
    private void ask(List<RawKey> keys, Map<RawKey, Boolean> answers) {
        answers.put(keys.get(0), connection.sync().memoryUsage(keys.get(0).bytes()) != null);
        Map<RawKey, RedisFuture<Long>> sizes = new HashMap<>();
        connection.setAutoFlushCommands(false);
        keys.stream().skip(1).forEach(key -> sizes.put(key, connection.async().memoryUsage(key.bytes())));
        connection.setAutoFlushCommands(true);
        connection.flushCommands();
        sizes.forEach((key, size) -> answers.put(
                key,
                LettuceFutures.awaitOrCancel(size, RedisConnections.TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                        != null));
    }
}
