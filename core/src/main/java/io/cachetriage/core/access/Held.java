package io.cachetriage.core.access;

import java.time.Duration;

/**
 * What a key holds, as far as a compare-and-set checks it and the journal keeps it.
 *
 * @param digest of its value; empty if that is beyond the depth
 */
public record Held(long deadline, Depth depth, String digest) {
    public static final long NO_DEADLINE = -1;
    public static final long MISSING = -2;
    public static final Held NOTHING = new Held(MISSING, Depth.BRIEF, "");

    public Held until(long newDeadline) {
        return new Held(newDeadline, depth, digest);
    }

    public boolean sameAs(Held other, Duration tolerance) {
        boolean bothExpire = deadline >= 0 && other.deadline >= 0;
        return digest.equals(other.digest)
                && Math.abs(deadline - other.deadline) <= (bothExpire ? tolerance.toMillis() : 0);
    }
}
