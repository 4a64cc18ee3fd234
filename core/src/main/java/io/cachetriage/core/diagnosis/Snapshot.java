package io.cachetriage.core.diagnosis;

import io.cachetriage.core.activity.Mark;
import io.cachetriage.core.alert.Alert;
import io.cachetriage.core.diagnosis.incident.BlindSpot;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.incident.IncidentEvent;
import io.cachetriage.core.diagnosis.ledger.CacheStats;
import io.cachetriage.core.diagnosis.metrics.Vitals;
import io.cachetriage.core.diagnosis.rules.Notice;
import io.cachetriage.core.model.observation.SourceStatus;
import io.cachetriage.core.survey.KeyReport;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The present, as both faces show it.
 *
 * @param incidents the open ones and the latest closed ones, newest first
 * @param events what changed in this second
 * @param slowLogThreshold the server's long_query_time, where SQL shows that the log is on
 * @param keys the hottest and most-missed keys
 * @param queries the heaviest query classes
 * @param nodes each node by itself, where there are several
 * @param marks the latest marks of the whole watch, oldest first
 * @param keyspace null until the first survey
 * @param caches costliest first; empty in a restored second
 */
public record Snapshot(
        Instant at,
        HealthStatus outlook,
        Vitals vitals,
        List<Incident> incidents,
        List<IncidentEvent> events,
        List<Alert> alerts,
        List<BlindSpot> blindSpots,
        List<SourceStatus> sources,
        @Nullable Duration slowLogThreshold,
        List<KeyLoad> keys,
        List<QueryLoad> queries,
        List<NodeState> nodes,
        List<Mark> marks,
        @Nullable KeyReport keyspace,
        List<CacheStats> caches,
        List<Notice> notices) {

    /** Adds what the diagnosis does not know of. */
    public Snapshot with(List<Mark> newMarks, @Nullable KeyReport newKeyspace) {
        return new Snapshot(
                at,
                outlook,
                vitals,
                incidents,
                events,
                alerts,
                blindSpots,
                sources,
                slowLogThreshold,
                keys,
                queries,
                nodes,
                newMarks,
                newKeyspace,
                caches,
                notices);
    }

    public List<KeyLoad> singleKeys() {
        return keys.stream().filter(load -> !load.wholePattern()).toList();
    }

    public List<Incident> openIncidents() {
        return incidents.stream().filter(Incident::open).toList();
    }
}
