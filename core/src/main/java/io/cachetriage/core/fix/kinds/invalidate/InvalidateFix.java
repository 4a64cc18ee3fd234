package io.cachetriage.core.fix.kinds.invalidate;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.Change;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.guard.KeyFinder;
import io.cachetriage.core.fix.guard.Pause;
import io.cachetriage.core.fix.guard.Preview;
import io.cachetriage.core.fix.guard.Proposal;
import io.cachetriage.core.fix.guard.Steps;
import io.cachetriage.core.fix.kinds.shield.MarkerRecipe;
import io.cachetriage.core.fix.plan.Caution;
import io.cachetriage.core.fix.plan.FixKind;
import io.cachetriage.core.fix.plan.KeyGroup;
import io.cachetriage.core.fix.plan.Pace;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.fix.plan.Selection;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.recipe.ShieldRecipe;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Deletes keys, and again a moment later: a reader that missed before the first delete may store the old value after it. */
public final class InvalidateFix {
    private static final Duration AGAIN = Duration.ofMillis(500);
    private static final int BATCH = 200;
    private static final Pace PACE = Pace.between(1_000, 5_000);
    private static final int MOST_MARKERS = 2_000;

    private record Repeat(List<Bytes> keys, long dueNanos) {}

    private final Predicate<KeyState> deletable;
    private final List<Bytes> keys = new ArrayList<>();
    private final Deque<Repeat> repeats = new ArrayDeque<>();

    private InvalidateFix(Predicate<KeyState> deletable) {
        this.deletable = deletable;
    }

    public static Proposal ofEntries(Selection selection, Preview preview) {
        boolean named = !KeyFinder.names(selection).isEmpty();
        InvalidateFix invalidation = new InvalidateFix(
                state -> state.expires() && (named || !preview.scope().holdsMarker(state)));
        preview.keys().forEach(selection, state -> {
            Reason objection = preview.scope().objection(state);
            // A marker or a cached setting that is named in full is what the operator means. A lock or login never is.
            if (named && (objection == Reason.NULL_MARKER || objection == Reason.CONFIG)) {
                objection = state.expires() ? null : state.exists() ? Reason.NO_TTL : Reason.MISSING;
            }
            invalidation.consider(state, objection, preview);
        });
        return invalidation.propose(selection.text(), preview);
    }

    public static Proposal ofMarkers(ShieldRecipe recipe, Preview preview) {
        MarkerRecipe markers = MarkerRecipe.of(recipe);
        InvalidateFix invalidation =
                new InvalidateFix(state -> state.expires() && markers.marker().equals(state.value()));
        List<KeyState> found = new ArrayList<>();
        preview.keys().forEach(new Selection.Matching(markers.markerKey().pattern()), state -> {
            if (markers.marker().equals(state.value())
                    && markers.markerKey().variablePart(state.key().text()).isPresent()) {
                found.add(state);
            }
        });
        if (found.size() > MOST_MARKERS) {
            throw new Failure(Problem.TOO_MANY_MARKERS, found.size(), MOST_MARKERS);
        }
        Pace lookups = preview.databasePace();
        for (KeyState state : found) {
            String name = state.key().text();
            Reason objection = preview.scope().protection(name);
            if (objection == null || objection == Reason.NULL_MARKER) {
                Pause.of(lookups.timeFor(1));
                boolean rowExists = preview.database()
                        .finds(
                                markers.lookup(),
                                markers.markerKey().variablePart(name).orElseThrow());
                objection = !rowExists ? Reason.ROW_ABSENT : state.expires() ? null : Reason.NO_TTL;
            }
            invalidation.consider(state, objection, preview);
        }
        return invalidation.propose(recipe.markerKey(), preview);
    }

    /** Each deleted key may cost the database a read, unless the whole cache is read less often than it can spare. */
    public static Pace pace(Preview preview) {
        Double reads = preview.load().cacheReadsPerSecond();
        return reads != null && reads <= preview.spare() ? PACE : preview.databasePace();
    }

    private void consider(KeyState state, @Nullable Reason objection, Preview preview) {
        if (objection == null) {
            keys.add(state.key());
            preview.groups()
                    .change(state.key().text(), preview.groups().state(state.deadline()), KeyGroup.State.ABSENT);
        } else {
            preview.groups().skip(state, objection);
        }
    }

    private Proposal propose(String subject, Preview preview) {
        preview.caution(Caution.DELETES_TWICE);
        Pace pace = pace(preview);
        return new Proposal(
                FixKind.INVALIDATE,
                subject,
                preview.cost(
                        2L * keys.size(), 0, pace, pace.timeFor(keys.size()).plus(AGAIN), Duration.ZERO),
                this::run);
    }

    private void run(Steps steps) {
        steps.inBatches(keys, BATCH, batch -> {
            List<Change> deletions = deletions(batch, steps);
            steps.count(Reason.CHANGED, batch.size() - deletions.size());
            steps.finish(deletions);
            repeats.add(new Repeat(batch, System.nanoTime() + AGAIN.toNanos()));
            while (!repeats.isEmpty() && repeats.getFirst().dueNanos() - System.nanoTime() <= 0) {
                repeat(steps);
            }
        });
        // Even after a cancellation, what was deleted once is deleted twice.
        while (!repeats.isEmpty()) {
            Pause.of(Duration.ofNanos(repeats.getFirst().dueNanos() - System.nanoTime()));
            repeat(steps);
        }
    }

    private void repeat(Steps steps) {
        steps.write(deletions(repeats.removeFirst().keys(), steps));
    }

    private List<Change> deletions(List<Bytes> batch, Steps steps) {
        return steps.cache().inspect(batch, Depth.BRIEF).stream()
                .filter(deletable)
                .map(state -> Change.delete(state.key(), state.held()))
                .toList();
    }
}
