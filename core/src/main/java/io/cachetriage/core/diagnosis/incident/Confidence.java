package io.cachetriage.core.diagnosis.incident;

/** How far a verdict can be trusted. */
public enum Confidence {
    /** The database's side was seen, and there was normal traffic to compare with. */
    CONFIRMED,
    SUSPECTED
}
