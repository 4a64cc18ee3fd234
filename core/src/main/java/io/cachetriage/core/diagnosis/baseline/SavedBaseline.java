package io.cachetriage.core.diagnosis.baseline;

import java.time.Instant;
import java.util.Map;

/**
 * What is normal for a target in the long run, as plain data that outlives a watch.
 *
 * @param at the latest second that was learnt
 */
public record SavedBaseline(Instant at, long calmSeconds, Map<String, Double> means) {}
