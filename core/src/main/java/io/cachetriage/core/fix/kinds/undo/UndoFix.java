package io.cachetriage.core.fix.kinds.undo;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.Change;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.access.KeyVersion;
import io.cachetriage.core.fix.access.Value;
import io.cachetriage.core.fix.guard.Groups;
import io.cachetriage.core.fix.guard.Guard;
import io.cachetriage.core.fix.guard.Paging;
import io.cachetriage.core.fix.guard.Preview;
import io.cachetriage.core.fix.guard.Proposal;
import io.cachetriage.core.fix.guard.Steps;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.core.fix.journal.Journal;
import io.cachetriage.core.fix.journal.KeyHistory;
import io.cachetriage.core.fix.kinds.RefillForecast;
import io.cachetriage.core.fix.kinds.TtlExtension;
import io.cachetriage.core.fix.kinds.invalidate.InvalidateFix;
import io.cachetriage.core.fix.kinds.switches.SwitchFix;
import io.cachetriage.core.fix.plan.Cost;
import io.cachetriage.core.fix.plan.FixKind;
import io.cachetriage.core.fix.plan.KeyGroup;
import io.cachetriage.core.fix.plan.Pace;
import io.cachetriage.core.fix.plan.Reason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Takes a fix back, for the keys that are still as it left them. */
public final class UndoFix {
    /** Restoring a deadline that has passed would delete the key, and one that is this near is no better. */
    private static final Duration NEAREST = Duration.ofSeconds(5);

    private static final int BATCH = 500;

    private final Preview preview;
    private final List<Change> changes = new ArrayList<>();
    private final RefillForecast forecast = new RefillForecast();

    private UndoFix(Preview preview) {
        this.preview = preview;
    }

    public static Proposal propose(String id, Journal journal, Preview preview) {
        FixEntry entry = undoable(id, journal, preview);
        UndoFix undoing = new UndoFix(preview);
        Paging.forEach(journal.traces(id), undoing::consider);
        List<Change> changes = undoing.changes;
        if (entry.kind() == FixKind.SWITCH && !changes.isEmpty()) {
            return SwitchFix.move(
                    FixKind.UNDO, id, preview.profile().fixes().switchNamed(entry.subject()), changes.get(0), preview);
        }
        long deletions = changes.stream()
                .filter(change -> change.action() == Change.Action.DELETE)
                .count();
        Pace pace = deletions > 0 ? InvalidateFix.pace(preview) : TtlExtension.PACE;
        Cost cost = preview.cost(deletions, 0, pace, preview.timeFor(changes.size(), pace, BATCH, 1), Duration.ZERO);
        return new Proposal(FixKind.UNDO, id, cost, steps -> run(changes, steps))
                .with(undoing.forecast.finish(preview, RefillForecast.mostReads(preview)));
    }

    private static FixEntry undoable(String id, Journal journal, Preview preview) {
        Journal.Recorded recorded = journal.find(id).orElseThrow(() -> new Failure(Problem.FIX_UNKNOWN, id));
        FixEntry entry = recorded.entry();
        String target = Guard.target(preview.profile());
        boolean sameDatabase = entry.target().endsWith(target.substring(target.lastIndexOf('/')));
        if (!entry.target().equals(target)
                && !(sameDatabase && recorded.server().equals(preview.server().server()))) {
            throw new Failure(Problem.FIX_ELSEWHERE, id, entry.target());
        }
        if (!entry.kind().undoable()) {
            throw new Failure(Problem.NOT_UNDOABLE, id);
        }
        if (entry.state() == FixEntry.State.RUNNING) {
            throw new Failure(Problem.ANOTHER_FIX_RUNS, id);
        }
        return entry;
    }

    private void consider(List<KeyHistory> traces) {
        for (Depth depth : Depth.values()) {
            List<KeyHistory> alike =
                    traces.stream().filter(trace -> depth(trace) == depth).toList();
            List<KeyState> states =
                    preview.keys().inspect(alike.stream().map(KeyHistory::key).toList(), depth);
            for (int i = 0; i < alike.size(); i++) {
                consider(alike.get(i), states.get(i));
            }
        }
    }

    private void consider(KeyHistory trace, KeyState state) {
        Groups groups = preview.groups();
        Duration tolerance = preview.access().cache().deadlineTolerance();
        KeyVersion now = state.depth() == Depth.NONE ? presumed(trace, state, tolerance) : state.version();
        KeyVersion origin = trace.origin();
        if (!state.exists()) {
            groups.skip(state, Reason.MISSING);
        } else if (now.sameAs(origin, Duration.ZERO)) {
            groups.skip(state, Reason.ALREADY_SET);
        } else if (!now.sameAs(trace.after(), tolerance) && !now.sameAs(trace.before(), tolerance)) {
            groups.skip(state, Reason.CHANGED);
        } else if (trace.previous() != null && state.value() instanceof Value.Text text) {
            changes.add(Change.replace(state.key(), now, text.bytes(), trace.previous()));
        } else if (origin.deadline() == KeyVersion.MISSING) {
            changes.add(Change.delete(state.key(), now));
            groups.change(state.key().text(), groups.state(now.deadline()), KeyGroup.State.ABSENT);
        } else if (origin.deadline() < preview.now() + NEAREST.toMillis()) {
            groups.skip(state, Reason.DEADLINE_TOO_NEAR);
        } else {
            changes.add(Change.expire(state.key(), now, origin.deadline()));
            groups.change(state.key().text(), groups.state(now.deadline()), groups.state(origin.deadline()));
            forecast.add(now.deadline(), origin.deadline());
        }
    }

    /** Where reading refreshes a key the preview goes by deadlines, and the write alone compares values. */
    private Depth depth(KeyHistory trace) {
        return preview.access().cache().readingRefreshesKeys() && trace.previous() == null
                ? Depth.NONE
                : left(trace).depth();
    }

    private static KeyVersion presumed(KeyHistory trace, KeyState state, Duration tolerance) {
        return Stream.of(trace.after(), trace.before(), trace.origin())
                .filter(version -> version.expiresWith(state.version(), tolerance))
                .findFirst()
                .map(version -> version.until(state.deadline()))
                .orElse(state.version());
    }

    /** What the key holds if it is still the fix's. */
    private static KeyVersion left(KeyHistory trace) {
        return trace.after().deadline() == KeyVersion.MISSING ? trace.before() : trace.after();
    }

    private static void run(List<Change> changes, Steps steps) {
        steps.inBatches(changes, BATCH, batch -> {
            long nearest = steps.cache().now() + NEAREST.toMillis();
            List<Change> safe = batch.stream()
                    .filter(change -> change.action() != Change.Action.EXPIRE
                            || change.after().deadline() >= nearest)
                    .toList();
            steps.count(Reason.DEADLINE_TOO_NEAR, batch.size() - safe.size());
            steps.finish(safe);
        });
    }
}
