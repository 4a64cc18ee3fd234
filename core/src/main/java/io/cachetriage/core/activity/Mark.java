package io.cachetriage.core.activity;

import io.cachetriage.core.fix.FixKind;
import java.time.Instant;

/**
 * A moment to draw on the charts.
 *
 * @param id the fix's id in the journal
 */
public record Mark(Instant at, Type type, FixKind kind, String id) implements Activity {

    /** What happened. */
    public enum Type {
        FIX_STARTED,
        FIX_ENDED
    }
}
