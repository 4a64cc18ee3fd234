package io.cachetriage.core.fix.kinds;

import io.cachetriage.core.fix.access.Change;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.access.KeyVersion;
import io.cachetriage.core.fix.guard.Steps;
import io.cachetriage.core.fix.plan.Pace;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.model.key.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One key whose deadline is to move later.
 *
 * @param previewed what it held in the preview, where it passed every check if it existed
 * @param deadlineAt its new deadline, given the time of the write
 */
public record TtlExtension(Bytes key, KeyVersion previewed, LongUnaryOperator deadlineAt) {
    public static final Pace PACE = Pace.between(1_000, 25_000);

    private static final int BATCH = 500;

    /** Most keys are still as previewed, which the compare-and-set proves. Only the others are read again. */
    public static void apply(List<TtlExtension> all, Steps steps) {
        long tolerance = steps.cache().deadlineTolerance().toMillis();
        steps.inBatches(all, BATCH, batch -> {
            long now = steps.cache().now();
            List<Change> changes = batch.stream()
                    .map(one -> Change.expire(
                            one.key(), one.previewed(), one.deadlineAt().applyAsLong(now)))
                    .filter(change ->
                            change.after().deadline() > change.before().deadline() + 2 * tolerance)
                    .toList();
            Set<Bytes> moved = steps.write(changes).stream().map(Change::key).collect(Collectors.toSet());
            steps.done(moved.size());
            if (moved.size() < batch.size()) {
                judgeAgain(
                        batch.stream().filter(one -> !moved.contains(one.key())).toList(), steps);
            }
        });
    }

    /** For keys that the application may have written since the preview. */
    public static void judgeAgain(List<TtlExtension> batch, Steps steps) {
        List<KeyState> states =
                steps.cache().inspect(batch.stream().map(TtlExtension::key).toList(), Depth.BRIEF);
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
        if (state.deadline() < previewed.deadline() - tolerance) {
            return Reason.SHORTENED;
        }
        return deadline <= state.deadline() + 2 * tolerance ? Reason.ALREADY_LONGER : null;
    }
}
