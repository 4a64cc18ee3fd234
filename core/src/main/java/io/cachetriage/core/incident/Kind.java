package io.cachetriage.core.incident;

/** The name of an incident. */
public enum Kind {
    PENETRATION,
    BREAKDOWN,
    AVALANCHE,
    /** The database struggles and the cache is not why. */
    DATABASE,
    /** Extra database reads that the evidence does not account for. */
    UNEXPLAINED;

    public boolean isCacheIncident() {
        return this != DATABASE && this != UNEXPLAINED;
    }
}
