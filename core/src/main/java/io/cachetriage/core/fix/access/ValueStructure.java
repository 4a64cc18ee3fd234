package io.cachetriage.core.fix.access;

import java.util.Map;

/**
 * The form of a value, as far as an application's reader depends on it.
 *
 * @param kind such as {@code hash} or {@code JSON object}
 * @param fields the kind of each field; empty where any kind would do
 */
public record ValueStructure(String kind, Map<String, String> fields) {}
