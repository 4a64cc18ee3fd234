package io.cachetriage.core.watch;

import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.diagnosis.incident.BlindSpot;
import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.observation.Observation;
import io.cachetriage.core.model.observation.Source;
import io.cachetriage.core.model.observation.SourceStatus;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What could be seen, and so which kinds could be told, over a stretch of a run. */
final class Sight {
    private static final List<Source> NEEDED = List.of(Source.REDIS, Source.MYSQL, Source.SLOW_LOG);

    private final Map<Source, Coverage> sources = new EnumMap<>(Source.class);
    private final Map<Kind, Coverage> kinds = new EnumMap<>(Kind.class);
    private Coverage awake = Coverage.NONE;

    void add(Duration asleep, Observation observation, Snapshot snapshot) {
        for (Source source : NEEDED) {
            // A slow log that the server has switched off was never there to lose.
            List<SourceStatus> nodes = observation.sources().stream()
                    .filter(status -> status.source() == source && status.problem() != Problem.OFF_ON_SERVER)
                    .toList();
            if (source == Source.REDIS || !nodes.isEmpty() || sources.containsKey(source)) {
                boolean seen = nodes.stream().noneMatch(SourceStatus::missed)
                        && (source == Source.REDIS ? !observation.redis().isEmpty() : !nodes.isEmpty());
                sources.put(source, sources.getOrDefault(source, Coverage.NONE).after(asleep, seen));
            }
        }
        for (Kind kind : Kind.values()) {
            kinds.put(kind, of(kind).after(asleep, canTell(kind, snapshot.blindSpots())));
        }
        awake = awake.after(asleep, true);
    }

    /** The time in which there were ticks at all. */
    Duration watched() {
        return awake.seen();
    }

    Map<Source, Coverage> sources() {
        return new EnumMap<>(sources);
    }

    Coverage of(Kind kind) {
        return kinds.getOrDefault(kind, Coverage.NONE);
    }

    /** The least that each kind's rule needs to answer. */
    private static boolean canTell(Kind kind, List<BlindSpot> missing) {
        boolean cache = !missing.contains(BlindSpot.CACHE);
        boolean database = !missing.contains(BlindSpot.DATABASE);
        return switch (kind) {
            case AVALANCHE, REDIS -> cache;
            case PENETRATION, BREAKDOWN -> cache && (database || !missing.contains(BlindSpot.KEYS));
            case DATABASE -> database;
            case UNEXPLAINED -> cache && database;
        };
    }
}
