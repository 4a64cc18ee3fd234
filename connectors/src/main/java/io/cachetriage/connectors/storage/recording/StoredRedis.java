package io.cachetriage.connectors.storage.recording;

import io.cachetriage.core.observation.CommandCounts;
import io.cachetriage.core.observation.RedisReading;
import io.cachetriage.core.text.Slug;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One Redis node's second. */
record StoredRedis(
        String role,
        String runId,
        boolean restarted,
        long millis,
        long hits,
        long misses,
        long expired,
        long evicted,
        long keysAdded,
        long keys,
        long usedMemory,
        long maxMemory,
        long clients,
        @Nullable Long maxClients,
        long lifetimeHits,
        long lifetimeMisses,
        @Nullable Calls commands,
        @Nullable StoredSample sample) {

    record Calls(long stores, long deletes, long flushes) {}

    static StoredRedis of(RedisReading node) {
        return new StoredRedis(
                Slug.of(node.role()),
                node.runId(),
                node.restarted(),
                node.interval().toMillis(),
                node.hits(),
                node.misses(),
                node.expired(),
                node.evicted(),
                node.keysAdded(),
                node.keys(),
                node.usedMemory(),
                node.maxMemory(),
                node.clients(),
                node.maxClients(),
                node.lifetimeHits(),
                node.lifetimeMisses(),
                Convert.optional(node.commands(), calls -> new Calls(calls.stores(), calls.deletes(), calls.flushes())),
                Convert.optional(node.sample(), StoredSample::of));
    }

    RedisReading restore() {
        return new RedisReading(
                Slug.parse(RedisReading.Role.class, role),
                runId,
                restarted,
                Duration.ofMillis(millis),
                hits,
                misses,
                expired,
                evicted,
                keysAdded,
                keys,
                usedMemory,
                maxMemory,
                clients,
                maxClients,
                lifetimeHits,
                lifetimeMisses,
                Convert.optional(
                        commands, calls -> new CommandCounts(calls.stores(), calls.deletes(), calls.flushes())),
                Convert.optional(sample, StoredSample::restore));
    }
}
