package io.cachetriage.app.scoreboard;

import io.cachetriage.core.diagnosis.incident.Culprits;
import io.cachetriage.core.diagnosis.rules.Cause;
import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.model.key.KeyGlob;
import io.cachetriage.core.model.key.KeyMasker;
import io.cachetriage.core.text.Slug;
import io.cachetriage.drills.Drill;
import io.cachetriage.drills.DrillRun;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What really happened in a trial.
 *
 * @param underWay whether the fault began before the console connected
 * @param faults empty for a harmless run
 * @param otherKeys an example key of each cache that is not at fault
 */
public record Label(boolean underWay, List<TrueIncident> faults, List<String> otherKeys) {
    /**
     * One incident that the diagnosis should name.
     *
     * @param cause null where any will do
     * @param keys an example key of each cache that may rightly come first; empty where no cache is at fault
     * @param client the address that causes it, if few do
     */
    public record TrueIncident(
            Kind kind,
            @Nullable Cause cause,
            List<String> keys,
            @Nullable String client) {

        /** Throws {@link IllegalArgumentException} for an unknown kind or cause. */
        static TrueIncident of(String kind, @Nullable String cause, List<String> keys, @Nullable String client) {
            return new TrueIncident(
                    Slug.parse(Kind.class, kind), cause == null ? null : Slug.parse(Cause.class, cause), keys, client);
        }
    }

    /** What the catalogue alone says of a drill, which is nothing of its keys. */
    static Label of(Drill drill) {
        return new Label(
                drill.underWayAtStart(),
                drill.truth().stream()
                        .map(truth -> TrueIncident.of(truth.kind(), truth.cause(), List.of(), null))
                        .toList(),
                List.of());
    }

    static Label of(Drill drill, DrillRun run) {
        return new Label(
                drill.underWayAtStart(),
                drill.truth().stream()
                        .map(truth -> TrueIncident.of(
                                truth.kind(),
                                truth.cause(),
                                run.keysOf(truth),
                                run.clientOf(truth).orElse(null)))
                        .toList(),
                run.otherKeys());
    }

    boolean namesCache(TrueIncident fault, Culprits culprits) {
        if (fault.keys().isEmpty()) {
            return true;
        }
        if (fault.kind() == Kind.BREAKDOWN) {
            return culprits.keys().stream()
                    .limit(1)
                    .anyMatch(named -> fault.keys().stream().anyMatch(key -> KeyMasker.mayBe(named, key)));
        }
        return culprits.prefixes().stream().limit(1).anyMatch(prefix -> selectsOnly(prefix, fault.keys()));
    }

    private boolean selectsOnly(String prefix, List<String> keys) {
        try {
            KeyGlob glob = new KeyGlob(prefix);
            return keys.stream().anyMatch(glob::matches) && otherKeys.stream().noneMatch(glob::matches);
        } catch (Failure noFixWouldTakeIt) {
            return false;
        }
    }
}
