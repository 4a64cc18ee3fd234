package io.cachetriage.core.diagnosis;

import java.time.Duration;

/**
 * One query class's load.
 *
 * @param rate statements a second
 * @param emptyShare the share that found no row; from digests it is a lower bound
 */
public record QueryLoad(String fingerprint, double rate, Duration meanTime, double emptyShare) {}
