package io.cachetriage.core.survey;

import io.cachetriage.core.fix.plan.FixRequest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something about the keys that is worth mending before it hurts.
 *
 * @param keys a few examples
 * @param count how many keys it is about
 * @param at when it will happen, for what is foretold
 * @param fix the request that mends it, filled in, where a fix can. It may hold a real name, so it is never stored
 * @param figures those that are known
 */
public record KeyFinding(
        Type type,
        String prefix,
        @Nullable String owner,
        List<String> keys,
        long count,
        @Nullable Instant at,
        @Nullable FixRequest fix,
        Ground ground,
        Map<Measure, Double> figures) {

    public @Nullable Double figure(Measure measure) {
        return figures.get(measure);
    }

    /** What was found, the most urgent first. */
    public enum Type {
        EXPIRY_CLIFF,
        HOT_KEY_EXPIRING,
        /** From the diagnosis, so no survey holds it. */
        INEFFECTIVE_CACHE,
        BIG_VALUE,
        UNREGISTERED_PREFIX,
        TTL_MISMATCH,
        UNREAD_PREFIX,
        NULL_MARKER_FLOOD,
        LOCK_WITHOUT_TTL,
        EVICTION_RISK
    }
}
