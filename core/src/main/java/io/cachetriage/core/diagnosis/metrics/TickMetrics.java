package io.cachetriage.core.diagnosis.metrics;

import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.observation.ChangedKey;
import io.cachetriage.core.model.observation.FamilyChanges;
import io.cachetriage.core.model.observation.FamilySample;
import io.cachetriage.core.model.observation.IdenticalStatements;
import io.cachetriage.core.model.observation.KeyActivity;
import io.cachetriage.core.model.observation.QueryClass;
import io.cachetriage.core.model.observation.Source;
import io.cachetriage.core.model.observation.SourceStatus;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One observation with its nodes summed into rates.
 *
 * @param values of the server, only those that could be seen; of caches and classes, only those that are not 0
 * @param redis null when no Redis node gave a reading
 * @param sample null when no read was sampled
 * @param tracking null when changed keys were not tracked
 * @param database null when neither SQL nor the slow log gave a reading
 */
public record TickMetrics(
        Instant at,
        Map<Metric, Double> values,
        @Nullable RedisMetrics redis,
        @Nullable SampleMetrics sample,
        @Nullable TrackingMetrics tracking,
        @Nullable DatabaseMetrics database,
        NodeReads nodes,
        List<SourceStatus> sources) {

    /** How much of this tick a figure rests on: 0 if it could not be seen, and less than 1 for a sample. */
    public double coverage(Figure figure) {
        return switch (figure.scope()) {
            case SERVER -> values.containsKey(figure.ofServer()) ? 1 : 0;
            case SAMPLE -> sample == null || !sample.representative() ? 0 : sample.coverage();
            case TRACKING -> tracking == null ? 0 : tracking.coverage();
            case QUERIES -> database != null && database.classesComplete() ? 1 : 0;
        };
    }

    /** The same, with a sample counting for no more than so much. */
    public double coverage(Figure figure, double mostSampled) {
        return figure.scope() == Figure.Scope.SAMPLE ? Math.min(mostSampled, coverage(figure)) : coverage(figure);
    }

    public boolean has(Figure figure) {
        return coverage(figure) > 0;
    }

    /** 0 when it could not be seen; ask {@link #has} where that matters. */
    public double get(Metric metric) {
        return values.getOrDefault(metric, 0.0);
    }

    public double get(Figure figure) {
        return get(figure.ofServer());
    }

    public boolean databaseSeen() {
        return has(Figure.SELECTS);
    }

    public boolean busy() {
        return get(Figure.READS) >= Thresholds.IDLE_READS;
    }

    public boolean emptied() {
        return redis != null && redis.emptied();
    }

    public boolean failing(Source source) {
        return sources.stream().anyMatch(status -> status.source() == source && status.missed());
    }

    public boolean failing(Source source, Problem problem) {
        return sources.stream().anyMatch(status -> status.source() == source && status.problem() == problem);
    }

    /** Whether Redis's figures are those of only some of its nodes. */
    public boolean partOfRedis() {
        return redis != null && (nodes.redis().size() < nodes.redisCount() || nodesUnknown());
    }

    public boolean partOfDatabase() {
        return failing(Source.MYSQL) && !nodes.databases().isEmpty();
    }

    /** Whether a cluster's other nodes could not even be listed. */
    public boolean nodesUnknown() {
        return failing(Source.NODE_LIST, Problem.DENIED) || failing(Source.NODE_LIST, Problem.TOO_MANY_NODES);
    }

    public Map<String, QueryClass> classes() {
        return database == null ? Map.of() : database.classes();
    }

    public List<IdenticalStatements> identical() {
        return database == null ? List.of() : database.identical();
    }

    public List<FamilySample> sampledFamilies() {
        return sample == null ? List.of() : sample.families();
    }

    public List<KeyActivity> sampledKeys() {
        return sample == null ? List.of() : sample.keys();
    }

    public List<FamilyChanges> changedFamilies() {
        return tracking == null ? List.of() : tracking.families();
    }

    public List<ChangedKey> changedKeys() {
        return tracking == null ? List.of() : tracking.keys();
    }
}
