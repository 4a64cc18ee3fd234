package io.cachetriage.core.diagnosis.ledger;

import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.observation.KeyActivity;
import io.cachetriage.core.model.observation.Source;
import io.cachetriage.core.model.observation.SourceStatus;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One observation with its nodes summed into rates.
 *
 * @param figures only those that could be seen
 * @param cache null when no Redis node gave a reading
 * @param keys null when too little was sampled to say anything
 * @param database null when neither SQL nor the slow log gave a reading
 */
public record Second(
        Instant at,
        Map<Figure, Double> figures,
        @Nullable CacheSide cache,
        @Nullable KeySide keys,
        @Nullable DatabaseSide database,
        NodeReads nodes,
        List<SourceStatus> sources) {

    public boolean has(Figure figure) {
        return figures.containsKey(figure);
    }

    /** 0 when it could not be seen; ask {@link #has} where that matters. */
    public double get(Figure figure) {
        return figures.getOrDefault(figure, 0.0);
    }

    public boolean databaseSeen() {
        return has(Figure.SELECTS);
    }

    public boolean failing(Source source) {
        return sources.stream().anyMatch(status -> status.source() == source && status.missed());
    }

    /** Whether the cache's figures are those of only some of its nodes. */
    public boolean partOfCache() {
        return cache != null && (nodes.redis().size() < nodes.redisCount() || nodesUnknown());
    }

    public boolean partOfDatabase() {
        return failing(Source.MYSQL) && !nodes.databases().isEmpty();
    }

    /** Whether a cluster's other nodes could not even be listed. */
    public boolean nodesUnknown() {
        return failing(Source.NODE_LIST, Problem.DENIED) || failing(Source.NODE_LIST, Problem.TOO_MANY_NODES);
    }

    public boolean failing(Source source, Problem problem) {
        return sources.stream().anyMatch(status -> status.source() == source && status.problem() == problem);
    }

    public Map<String, ClassLoad> classes() {
        return database == null ? Map.of() : database.classes();
    }

    public Map<String, PatternLoad> patterns() {
        return keys == null ? Map.of() : keys.patterns();
    }

    public List<KeyActivity> notableKeys() {
        return keys == null ? List.of() : keys.keys();
    }

    /** The share of reads that was sampled. */
    public double coverage() {
        return keys == null ? 0 : keys.coverage();
    }
}
