package io.cachetriage.core.model.observation;

/** The changes to one family's keys. */
public record FamilyChanges(String pattern) {}
