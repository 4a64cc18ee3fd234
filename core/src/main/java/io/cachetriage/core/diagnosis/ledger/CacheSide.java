package io.cachetriage.core.diagnosis.ledger;

import io.cachetriage.core.model.observation.CommandCounts;
import io.cachetriage.core.model.observation.Lifetime;
import io.cachetriage.core.model.observation.RedisReading;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The Redis nodes taken together.
 *
 * @param emptied whether a node was flushed or restarted
 * @param memoryShare of the fullest node; null without a limit
 *
 */
public record CacheSide(
        boolean emptied,
        long keys,
        long usedMemory,
        @Nullable Double memoryShare,
        @Nullable Double clientShare,
        Lifetime lifetime) {

    static @Nullable CacheSide sum(Collection<RedisReading> nodes, Map<Figure, Double> figures) {
        if (nodes.isEmpty()) {
            return null;
        }
        boolean withPrimary = nodes.stream().anyMatch(CacheSide::isPrimary);
        nodes.forEach(node -> addRates(node, withPrimary, figures));

        return new CacheSide(
                nodes.stream().anyMatch(node -> wasEmptied(node) && (isPrimary(node) || !withPrimary)),
                nodes.stream()
                        .filter(CacheSide::isPrimary)
                        .mapToLong(RedisReading::keys)
                        .sum(),
                nodes.stream().mapToLong(RedisReading::usedMemory).sum(),
                fullest(nodes, RedisReading::usedMemory, RedisReading::maxMemory),
                fullest(nodes, RedisReading::clients, node -> Objects.requireNonNullElse(node.maxClients(), 0L)),
                nodes.stream()
                        .map(RedisReading::lifetime)
                        .reduce(Lifetime::plus)
                        .orElseThrow());
    }

    private static void addRates(RedisReading node, boolean withPrimary, Map<Figure, Double> figures) {
        Rates rates = new Rates(figures, node.interval());
        rates.add(Figure.HITS, node.hits());
        rates.add(Figure.MISSES, node.misses());
        rates.add(Figure.READS, node.hits() + node.misses());
        if (!isPrimary(node)) {
            // What a replica misses is stored on its primary.
            if (withPrimary) {
                rates.add(Figure.FRUITLESS_MISSES, node.misses());
                if (node.commands() != null) {
                    rates.add(Figure.UNANSWERED_MISSES, node.misses());
                }
            }
            return;
        }
        CommandCounts commands = node.commands();
        long created = created(node, commands);
        rates.add(Figure.EXPIRED, node.expired());
        rates.add(Figure.EVICTED, node.evicted());
        rates.add(Figure.KEY_GROWTH, node.keysAdded());
        rates.add(Figure.CREATED, created);
        rates.add(Figure.FRUITLESS_MISSES, node.misses() - created);
        if (commands != null) {
            rates.add(Figure.STORES, commands.stores());
            rates.add(Figure.UNANSWERED_MISSES, node.misses() - commands.stores());
            rates.add(Figure.DELETES, commands.deletes());
            rates.add(Figure.OVERWRITES, commands.stores() - created);
        }
    }

    /** A flush or a many-key delete removes an unknown number; then the stores are the best bound. */
    private static long created(RedisReading node, @Nullable CommandCounts commands) {
        long balance = node.keysAdded() + node.expired() + node.evicted() + (commands == null ? 0 : commands.deletes());
        if (balance >= 0 && !wasEmptied(node)) {
            return balance;
        }
        return Math.min(node.keys(), commands == null ? node.misses() : commands.stores());
    }

    private static boolean wasEmptied(RedisReading node) {
        return node.restarted() || (node.commands() != null && node.commands().flushes() > 0);
    }

    private static boolean isPrimary(RedisReading node) {
        return node.role() == RedisReading.Role.PRIMARY;
    }

    private static @Nullable Double fullest(
            Collection<RedisReading> nodes, ToLongFunction<RedisReading> used, ToLongFunction<RedisReading> limit) {
        return nodes.stream()
                .filter(node -> limit.applyAsLong(node) > 0)
                .map(node -> (double) used.applyAsLong(node) / limit.applyAsLong(node))
                .max(Comparator.naturalOrder())
                .orElse(null);
    }
}
