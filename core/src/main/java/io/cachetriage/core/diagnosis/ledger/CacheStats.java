package io.cachetriage.core.diagnosis.ledger;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One cache over the last minute or so. Rates are a second, and what cannot be seen is null.
 *
 * @param hitRateError one standard error of the hit rate
 * @param losses keys that were deleted, expired or evicted
 * @param queryClasses the fingerprints that its misses run, costliest first
 */
public record CacheStats(
        String prefix,
        @Nullable Double reads,
        @Nullable Double hitRate,
        @Nullable Double hitRateError,
        double refills,
        double duplicates,
        @Nullable Double absent,
        @Nullable Double losses,
        List<String> queryClasses,
        @Nullable Double queriesPerMiss,
        @Nullable Double dbSecondsPerMiss) {}
