package io.cachetriage.core.diagnosis.baseline;

/**
 * The cache whose misses run a query class.
 *
 * @param cache {@link Metric#SERVER} where the class follows the server's refills, and no one cache's
 * @param queriesPerMiss of this class
 */
public record QueryLink(String cache, double queriesPerMiss) {}
