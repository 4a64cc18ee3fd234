package io.cachetriage.core.diagnosis.incident;

import org.jspecify.annotations.Nullable;

/**
 * One of the few clients that cause an incident.
 *
 * @param address its host, without a port
 * @param name its connection's name, or else its library's
 * @param share of the incident's misses
 */
public record Client(String address, @Nullable String name, double share) {}
