package io.cachetriage.core.model.observation;

/** One key that changed. */
public record ChangedKey(String key) {}
