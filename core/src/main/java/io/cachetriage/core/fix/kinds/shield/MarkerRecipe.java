package io.cachetriage.core.fix.kinds.shield;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.access.Value;
import io.cachetriage.core.fix.guard.Preview;
import io.cachetriage.core.fix.kinds.CachedExamples;
import io.cachetriage.core.fix.plan.Caution;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.key.KeyGlob;
import io.cachetriage.core.model.recipe.ShieldRecipe;
import io.cachetriage.core.model.recipe.Template;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** A shield recipe, checked against what the application really keeps in Redis. */
public record MarkerRecipe(Template key, Template markerKey, Template lookup, Value.Text marker) {
    private static final int WANTED = 5;

    public static MarkerRecipe of(ShieldRecipe recipe) {
        if (!Depth.BRIEF.covers(new Value.Text(recipe.marker()))) {
            throw new Failure(Problem.NO_MARKER_SEEN, recipe.markerKey());
        }
        MarkerRecipe markers = new MarkerRecipe(
                CachedExamples.keyTemplate(recipe.key()),
                CachedExamples.keyTemplate(recipe.markerKey()),
                new Template(recipe.lookup()),
                new Value.Text(recipe.marker()));
        if (markers.key.columns().size() > 1
                || markers.markerKey.columns().size() > 1
                || Set.copyOf(markers.lookup.columns()).size() != 1) {
            throw new Failure(Problem.SHIELD_NEEDS_ONE_ID);
        }
        return markers;
    }

    public static Bytes observe(String keyOrPattern, Preview preview) {
        KeyGlob glob = new KeyGlob(keyOrPattern);
        Predicate<KeyState> marker = state -> state.value() instanceof Value.Text
                && (preview.scope().holdsMarker(state)
                        || preview.scope().protection(state.key().text()) == Reason.NULL_MARKER);
        List<KeyState> found = glob.name().isPresent()
                ? preview.keys().locate(List.of(glob.name().get()), Depth.BRIEF)
                : preview.keys().examples(glob, marker, WANTED);
        return CachedExamples.commonest(found.stream()
                        .filter(marker)
                        .map(state -> ((Value.Text) Objects.requireNonNull(state.value())).bytes()))
                .orElseThrow(() -> new Failure(Problem.NO_MARKER_SEEN, keyOrPattern));
    }

    boolean sharesKey() {
        return key.literals().equals(markerKey.literals());
    }

    /** Refuses a recipe that would hide rows which exist, or write what the application does not. Gives the markers seen. */
    List<KeyState> check(CachedExamples neighbours, Preview preview) {
        List<String> cachedIds = neighbours.entries().stream()
                .filter(entry -> !marker.equals(entry.value()))
                .flatMap(entry -> key.variablePart(entry.key().text()).stream())
                .limit(WANTED)
                .toList();
        if (cachedIds.isEmpty()) {
            // Also puts the query itself to the test.
            preview.primary().finds(lookup, "0");
            preview.caution(Caution.NOTHING_TO_COMPARE);
        } else if (cachedIds.stream().noneMatch(id -> preview.primary().finds(lookup, id))) {
            throw new Failure(Problem.LOOKUP_FINDS_NOTHING, preview.scope().shownText(cachedIds.get(0)));
        }
        if (sharesKey() && neighbours.entries().stream().anyMatch(entry -> !(entry.value() instanceof Value.Text))) {
            throw new Failure(Problem.MARKER_NOT_A_STRING);
        }
        List<KeyState> seen = preview.keys()
                .examples(
                        new KeyGlob(markerKey.pattern()),
                        state -> markerKey.variablePart(state.key().text()).isPresent()
                                && (preview.scope().holdsMarker(state) || !sharesKey()),
                        WANTED);
        if (!seen.isEmpty() && seen.stream().noneMatch(state -> marker.equals(state.value()))) {
            throw new Failure(
                    Problem.MARKER_DIFFERS,
                    preview.scope().shownName(seen.get(0).key().text()));
        }
        return seen;
    }
}
