package io.cachetriage.core.fix.journal;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.fix.plan.FixKind;
import io.cachetriage.core.fix.plan.Load;
import io.cachetriage.core.fix.plan.Tally;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One fix in the journal.
 *
 * @param who the account and workstation
 * @param failure what stopped it
 * @param after unknown until a moment after its end
 */
public record FixEntry(
        String id,
        FixKind kind,
        String subject,
        String who,
        String target,
        Instant startedAt,
        @Nullable Instant endedAt,
        State state,
        Tally tally,
        @Nullable Failure failure,
        Load before,
        Load after) {

    /** Where a fix stands. */
    public enum State {
        RUNNING,
        FINISHED,
        CANCELLED,
        /** By a failure. */
        STOPPED,
        /** Its process died. The tally says how far it is known to have got, and undo covers its last step too. */
        INTERRUPTED
    }

    public boolean complete() {
        return state == State.FINISHED && tally.failed() == 0;
    }

    public boolean undoable() {
        return kind.undoable() && state != State.RUNNING && (tally.done() > 0 || state != State.FINISHED);
    }

    public FixEntry with(Tally newTally) {
        return new FixEntry(
                id, kind, subject, who, target, startedAt, endedAt, state, newTally, failure, before, after);
    }

    public FixEntry ended(@Nullable Instant at, State end, @Nullable Failure cause) {
        return new FixEntry(id, kind, subject, who, target, startedAt, at, end, tally, cause, before, after);
    }

    public FixEntry withAfter(Load load) {
        return new FixEntry(id, kind, subject, who, target, startedAt, endedAt, state, tally, failure, before, load);
    }

    public FixEntry withSubject(String shown) {
        return new FixEntry(id, kind, shown, who, target, startedAt, endedAt, state, tally, failure, before, after);
    }
}
