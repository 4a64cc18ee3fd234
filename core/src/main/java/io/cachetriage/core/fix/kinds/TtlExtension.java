package io.cachetriage.core.fix.kinds;

import io.cachetriage.core.fix.access.Change;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.evidence.JudgedKey;
import io.cachetriage.core.fix.guard.Preview;
import io.cachetriage.core.fix.guard.Steps;
import io.cachetriage.core.fix.plan.Pace;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.model.key.Bytes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One key whose deadline is to move later.
 *
 * @param previewed it passed every check that the preview could make, if it existed
 * @param deadlineAt its new deadline, given the time of the write
 */
public record TtlExtension(JudgedKey previewed, LongUnaryOperator deadlineAt) {
    public static final Pace PACE = Pace.between(1_000, 40_000);

    private static final int BATCH = 500;

    /** The write, and at worst a reading before it. */
    private static final int ROUND_TRIPS = 2;

    public static Duration timeFor(int keys, Preview preview) {
        return preview.timeFor(keys, PACE, BATCH, ROUND_TRIPS);
    }

    /** Most keys are still as previewed, which the compare-and-set proves. Only the others are read again. */
    public static void apply(List<TtlExtension> all, Steps steps) {
        long tolerance = steps.cache().deadlineTolerance().toMillis();
        steps.inBatches(all, BATCH, batch -> {
            long now = steps.cache().now();
            List<Change> changes = batch.stream()
                    .filter(one -> one.previewed().version().depth() != Depth.NONE)
                    .map(one -> Change.expire(
                            one.key(),
                            one.previewed().version(),
                            one.deadlineAt().applyAsLong(now)))
                    .filter(change ->
                            change.after().deadline() > change.before().deadline() + 2 * tolerance)
                    .toList();
            List<Change> made = steps.complete(changes);
            if (made.size() < batch.size()) {
                Set<Bytes> moved = made.stream().map(Change::key).collect(Collectors.toSet());
                judgeAgain(
                        batch.stream().filter(one -> !moved.contains(one.key())).toList(), steps);
            }
        });
    }

    /** For keys that the preview did not read, or that the application may have written since. */
    public static void judgeAgain(List<TtlExtension> batch, Steps steps) {
        List<KeyState> states =
                steps.cache().inspect(batch.stream().map(TtlExtension::key).toList(), Depth.SMALL);
        long now = steps.cache().now();
        List<Change> changes = new ArrayList<>();
        for (int i = 0; i < batch.size(); i++) {
            KeyState state = states.get(i);
            long deadline = batch.get(i).deadlineAt().applyAsLong(now);
            Reason objection = batch.get(i).objection(state, deadline, steps);
            if (objection == null) {
                changes.add(Change.expire(state.key(), state.version(), deadline));
            } else {
                steps.count(objection, 1);
            }
        }
        steps.finish(changes);
    }

    private Bytes key() {
        return previewed.key();
    }

    private @Nullable Reason objection(KeyState state, long deadline, Steps steps) {
        Reason objection = steps.scope().objection(previewed.family(), state);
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
