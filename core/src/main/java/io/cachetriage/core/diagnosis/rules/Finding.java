package io.cachetriage.core.diagnosis.rules;

import io.cachetriage.core.model.observation.IdRange;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a firing rule saw in one second.
 *
 * @param seconds how many seconds, this one included, the signs go back
 * @param rate the ledger entry behind it
 * @param corroborated whether the database's side bears it out
 * @param keys each with its weight
 * @param prefixes each with its weight
 */
public record Finding(
        Cause cause,
        int seconds,
        double rate,
        boolean corroborated,
        Map<String, Double> keys,
        Map<String, Double> prefixes,
        @Nullable Carrier carrier,
        @Nullable IdRange ids) {}
