package io.cachetriage.core.fix.kinds.invalidate;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.Change;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.access.KeyVersion;
import io.cachetriage.core.fix.evidence.JudgedKey;
import io.cachetriage.core.fix.evidence.KeyFamily;
import io.cachetriage.core.fix.guard.KeyFinder;
import io.cachetriage.core.fix.guard.Pause;
import io.cachetriage.core.fix.guard.Preview;
import io.cachetriage.core.fix.guard.Proposal;
import io.cachetriage.core.fix.guard.Scope;
import io.cachetriage.core.fix.guard.Steps;
import io.cachetriage.core.fix.kinds.shield.MarkerRecipe;
import io.cachetriage.core.fix.plan.Caution;
import io.cachetriage.core.fix.plan.FixKind;
import io.cachetriage.core.fix.plan.KeyGroup;
import io.cachetriage.core.fix.plan.Pace;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.fix.plan.Selection;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.key.KeyGlob;
import io.cachetriage.core.model.recipe.ShieldRecipe;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Deletes keys, and again a moment later: a reader that missed before the first delete may store the old value after it. */
public final class InvalidateFix {
    private static final Duration AGAIN = Duration.ofMillis(500);
    private static final int BATCH = 200;
    private static final Pace PACE = Pace.between(1_000, 5_000);

    /** A reading and a write, twice. */
    private static final int ROUND_TRIPS = 4;

    private static final int MOST_MARKERS = 2_000;

    private record Repeat(List<Bytes> keys, long dueNanos) {}

    /** Why a key of the plan is left alone as it is now, or null. */
    private interface Check {
        @Nullable
        Reason objection(KeyState state, Scope scope);
    }

    private final Map<Bytes, Check> keys = new LinkedHashMap<>();
    private final Deque<Repeat> repeats = new ArrayDeque<>();

    private InvalidateFix() {}

    public static Proposal ofEntries(Selection selection, Preview preview) {
        boolean named = !KeyFinder.names(selection).isEmpty();
        List<JudgedKey> judged = preview.judge(selection);
        Predicate<JudgedKey> meant = named ? key -> true : NamedFamilies.of(selection.text(), judged);
        InvalidateFix invalidation = new InvalidateFix();
        Map<KeyFamily, Check> checks = new HashMap<>();
        for (JudgedKey key : judged) {
            Reason objection = toDeleting(key.objection(), key.deadline(), named);
            if (objection == null && meant.test(key)) {
                invalidation.keys.put(
                        key.key(),
                        checks.computeIfAbsent(
                                key.family(),
                                family -> (state, scope) ->
                                        toDeleting(scope.objection(family, state), state.deadline(), named)));
                preview.groups().change(key, KeyGroup.State.ABSENT);
            } else {
                preview.groups().skip(key, Objects.requireNonNullElse(objection, Reason.OTHER_FAMILY));
            }
        }
        return invalidation.propose(selection.text(), preview);
    }

    public static Proposal ofMarkers(ShieldRecipe recipe, Preview preview) {
        MarkerRecipe markers = MarkerRecipe.of(recipe);
        List<KeyState> found = preview.keys()
                .search(
                        new KeyGlob(markers.markerKey().pattern()),
                        name -> markers.markerKey().variablePart(name).isPresent(),
                        markers::mayBeHeldBy,
                        MOST_MARKERS + 1);
        if (found.size() > MOST_MARKERS) {
            throw new Failure(Problem.TOO_MANY_MARKERS, MOST_MARKERS);
        }
        preview.keys().requireWithinCap(found.size());
        Check stillMarker =
                (state, scope) -> state.expires() && markers.marker().equals(state.value()) ? null : Reason.CHANGED;
        InvalidateFix invalidation = new InvalidateFix();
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
            if (objection == null) {
                invalidation.keys.put(state.key(), stillMarker);
                preview.groups().change(name, preview.groups().state(state.deadline()), KeyGroup.State.ABSENT);
            } else {
                preview.groups().skip(state, objection);
            }
        }
        return invalidation.propose(recipe.markerKey(), preview);
    }

    /** A marker or a setting that is named in full is what the operator means. A lock or login never is. */
    private static @Nullable Reason toDeleting(@Nullable Reason objection, long deadline, boolean named) {
        if (named && (objection == Reason.NULL_MARKER || objection == Reason.CONFIG)) {
            return deadline >= 0 ? null : deadline == KeyVersion.MISSING ? Reason.MISSING : Reason.NO_TTL;
        }
        return objection == Reason.DEADLINE_IN_VALUE ? null : objection;
    }

    /** Each deleted key may cost the database a read, unless the whole cache is read less often than it can spare. */
    public static Pace pace(Preview preview) {
        Double reads = preview.load().cacheReadsPerSecond();
        return reads != null && reads <= preview.spare() ? PACE : preview.databasePace();
    }

    private Proposal propose(String subject, Preview preview) {
        preview.caution(Caution.DELETES_TWICE);
        Pace pace = pace(preview);
        return new Proposal(
                FixKind.INVALIDATE,
                subject,
                preview.cost(
                        2L * keys.size(),
                        0,
                        pace,
                        preview.timeFor(keys.size(), pace, BATCH, ROUND_TRIPS).plus(AGAIN),
                        Duration.ZERO),
                this::run);
    }

    private void run(Steps steps) {
        steps.inBatches(List.copyOf(keys.keySet()), BATCH, batch -> {
            steps.finish(deletions(
                    batch,
                    steps,
                    reason -> steps.count(
                            reason == Reason.MISSING || reason == Reason.NO_TTL ? Reason.CHANGED : reason, 1)));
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
        steps.write(deletions(repeats.removeFirst().keys(), steps, reason -> {}));
    }

    private List<Change> deletions(List<Bytes> batch, Steps steps, Consumer<Reason> onSkip) {
        List<Change> deletions = new ArrayList<>();
        for (KeyState state : steps.cache().inspect(batch, Depth.SMALL)) {
            Reason objection = Objects.requireNonNull(keys.get(state.key())).objection(state, steps.scope());
            if (objection == null) {
                deletions.add(Change.delete(state.key(), state.version()));
            } else {
                onSkip.accept(objection);
            }
        }
        return deletions;
    }
}
