package io.cachetriage.core.diagnosis;

/**
 * One key's traffic a second, estimated from the sample.
 *
 * @param share its share of all reads
 */
public record KeyLoad(String key, double reads, double share, double misses) {}
