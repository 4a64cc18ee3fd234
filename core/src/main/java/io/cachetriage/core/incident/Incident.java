package io.cachetriage.core.incident;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * One fault, from its first sign to its end.
 *
 * @param startedAt when its first sign began
 * @param lastActiveAt its latest sign, which is its end once it is closed
 * @param open false once it has stayed away long enough
 */
public record Incident(
        String id,
        Kind kind,
        Cause cause,
        Confidence confidence,
        Instant startedAt,
        Instant lastActiveAt,
        boolean open,
        Culprits culprits,
        Impact impact,
        List<Evidence> evidence,
        List<Alternative> alternatives,
        List<BlindSpot> blindSpots) {

    public Duration length() {
        return Duration.between(startedAt, lastActiveAt);
    }
}
