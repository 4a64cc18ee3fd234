package io.cachetriage.core.fix.plan;

/** Why a key is not changed. */
public enum Reason {
    LOCK,
    LOGIN,
    RATE_LIMIT,
    COUNTER,
    CONFIG,
    NULL_MARKER,

    MISSING,
    NO_TTL,
    ALREADY_LONGER,
    NOT_IN_CLIFF,
    ALREADY_CACHED,
    ALREADY_SET,
    CHANGED,
    SHORTENED,
    DEADLINE_TOO_NEAR,
    UNUSABLE_ROW,
    REPEATED_ROW,
    ROW_CHANGED,
    ROW_EXISTS,
    ROW_ABSENT,
    NOT_REPEATED,

    REQUEST_FAILED,
    DID_NOT_APPEAR,
    NOT_CONFIRMED,
    NOT_REACHED;

    /** Whether it leaves the fix incomplete, where the others are skips. */
    public boolean failure() {
        return this == REQUEST_FAILED || this == DID_NOT_APPEAR || this == NOT_CONFIRMED || this == NOT_REACHED;
    }
}
