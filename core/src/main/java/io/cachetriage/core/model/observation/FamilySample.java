package io.cachetriage.core.model.observation;

import org.jspecify.annotations.Nullable;

/**
 * All sampled keys of one pattern, such as {@code goods:*}.
 *
 * @param refills keys that were read and then stored with a real value
 * @param duplicates stores that repeated a rebuild which another caller had just finished
 * @param markers keys that were read and then stored with a null marker
 * @param unfilled reads of keys that do not exist and that nobody stored, estimated from spot checks
 * @param served whether some key of the pattern is known to be cached; a deny list's never is
 * @param absentIds how the ids of the markers and unfilled reads are spread
 * @param rebuildSeconds the mean time from a miss to its store
 */
public record FamilySample(
        String pattern,
        long reads,
        long refills,
        long duplicates,
        long markers,
        long unfilled,
        boolean served,
        @Nullable IdSpread absentIds,
        @Nullable Double rebuildSeconds) {}
