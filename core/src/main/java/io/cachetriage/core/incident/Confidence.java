package io.cachetriage.core.incident;

/** How far a verdict can be trusted. */
public enum Confidence {
    /** The database's side was seen, and there was normal traffic to compare with. */
    CONFIRMED,
    SUSPECTED
}
