package io.cachetriage.core.watch;

import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.incident.Incident;
import io.cachetriage.core.incident.Kind;
import io.cachetriage.core.observation.Observation;
import io.cachetriage.core.observation.Source;
import io.cachetriage.core.observation.SourceStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Judges a run for a pipeline. One that could not see its sources does not pass. */
public final class Gate implements Watch.Listener {
    private static final double LEAST_SEEN_SHARE = 0.8;
    private static final Set<Source> NEEDED = Set.of(Source.REDIS, Source.MYSQL, Source.SLOW_LOG);

    /** How the run ended. */
    public enum Result {
        PASSED,
        MATCHED,
        /** Too little was seen to judge. */
        BLIND
    }

    private final Set<Kind> failOn;
    private final Duration grace;
    private final Set<Kind> matched = EnumSet.noneOf(Kind.class);
    private @Nullable Instant start;
    private Instant end = Instant.EPOCH;
    private long secondsWithRedis;
    private long secondsWithAll;

    /** An incident counts if it is still active once {@code grace} has passed. */
    public Gate(Set<Kind> failOn, Duration grace) {
        this.failOn = failOn;
        this.grace = grace;
    }

    @Override
    public void observed(Observation observation, Snapshot snapshot) {
        end = observation.at();
        if (start == null) {
            start = end.minusSeconds(1);
        }
        if (!observation.redis().isEmpty()) {
            secondsWithRedis++;
            if (observation.sources().stream().noneMatch(Gate::isLost)) {
                secondsWithAll++;
            }
        }
        for (Incident incident : snapshot.openIncidents()) {
            if (failOn.contains(incident.kind()) && incident.lastActiveAt().isAfter(start.plus(grace))) {
                matched.add(incident.kind());
            }
        }
    }

    public Set<Kind> matched() {
        return Collections.unmodifiableSet(matched);
    }

    public Result result() {
        if (!matched.isEmpty()) {
            return Result.MATCHED;
        }
        if (start == null || secondsWithRedis == 0) {
            return Result.BLIND;
        }
        // By the clock, so that time asleep counts as unseen.
        boolean sawEnough = secondsWithAll + 1
                >= LEAST_SEEN_SHARE * Duration.between(start, end).toSeconds();
        return failOn.isEmpty() || sawEnough ? Result.PASSED : Result.BLIND;
    }

    private static boolean isLost(SourceStatus status) {
        return NEEDED.contains(status.source()) && status.missed() && status.problem() != Problem.OFF_ON_SERVER;
    }
}
