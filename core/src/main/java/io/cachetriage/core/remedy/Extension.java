package io.cachetriage.core.remedy;

import io.cachetriage.core.access.Change;
import io.cachetriage.core.access.Depth;
import io.cachetriage.core.access.KeyState;
import io.cachetriage.core.fix.Pace;
import io.cachetriage.core.fix.Reason;
import io.cachetriage.core.guard.Steps;
import io.cachetriage.core.keys.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One key whose deadline is to move later.
 *
 * @param previewed its deadline in the preview
 * @param deadlineAt its new deadline, given the time of the write
 */
record Extension(Bytes key, long previewed, LongUnaryOperator deadlineAt) {
    static final Pace PACE = Pace.between(1_000, 25_000);

    private static final int BATCH = 500;

    /** The application may have written since the preview, so each key is judged again as it is now. */
    static void apply(List<Extension> all, Steps steps) {
        steps.inBatches(all, BATCH, batch -> applyNow(batch, steps));
    }

    static void applyNow(List<Extension> batch, Steps steps) {
        List<KeyState> states =
                steps.cache().inspect(batch.stream().map(Extension::key).toList(), Depth.BRIEF);
        long now = steps.cache().now();
        List<Change> changes = new ArrayList<>();
        for (int i = 0; i < batch.size(); i++) {
            KeyState state = states.get(i);
            long deadline = batch.get(i).deadlineAt().applyAsLong(now);
            Reason objection = batch.get(i).objection(state, deadline, steps);
            if (objection == null) {
                changes.add(Change.expire(state.key(), state.held(), deadline));
            } else {
                steps.count(objection, 1);
            }
        }
        steps.finish(changes);
    }

    private @Nullable Reason objection(KeyState state, long deadline, Steps steps) {
        Reason objection = steps.scope().objection(state);
        if (objection != null) {
            return objection;
        }
        long tolerance = steps.cache().deadlineTolerance().toMillis();
        if (state.deadline() < previewed - tolerance) {
            return Reason.SHORTENED;
        }
        return deadline <= state.deadline() + tolerance ? Reason.ALREADY_LONGER : null;
    }
}
