package io.cachetriage.app.scoreboard;

import io.cachetriage.connectors.storage.recording.RecordingReader;
import io.cachetriage.core.diagnosis.Diagnoser;
import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.model.observation.Observation;
import io.cachetriage.core.target.AlertSettings;
import io.cachetriage.core.text.Slug;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the diagnosis made of one trial.
 *
 * @param incidents each as it last stood
 * @param openedAt when the first of each kind opened
 * @param plainAlertAt the first second from the fault on with a hit rate under 70%
 */
public record Outcome(
        Trial trial,
        List<Incident> incidents,
        Map<Kind, Instant> openedAt,
        @Nullable Instant plainAlertAt) {

    public static Outcome of(Trial trial, Sight sight) {
        Map<String, Incident> incidents = new LinkedHashMap<>();
        Map<Kind, Instant> openedAt = new EnumMap<>(Kind.class);
        Instant plainAlertAt = null;
        // With no hold, which is the plain alert at its quickest.
        Diagnoser diagnoser =
                new Diagnoser(new AlertSettings(AlertSettings.DEFAULT.hitRateBelow(), 0, 0, Duration.ZERO));
        try (RecordingReader recording = new RecordingReader(trial.recording())) {
            for (Observation observation = recording.next(); observation != null; observation = recording.next()) {
                Snapshot snapshot = diagnoser.next(sight.restrict(observation));
                for (Incident incident : snapshot.incidents()) {
                    incidents.put(incident.id(), incident);
                    openedAt.putIfAbsent(incident.kind(), snapshot.at());
                }
                if (plainAlertAt == null
                        && !snapshot.alerts().isEmpty()
                        && snapshot.at().isAfter(trial.began())) {
                    plainAlertAt = snapshot.at();
                }
            }
        }
        return new Outcome(trial, List.copyOf(incidents.values()), openedAt, plainAlertAt);
    }

    public Set<Kind> trueKinds() {
        return trial.drill().truth().stream()
                .map(truth -> Slug.parse(Kind.class, truth.kind()))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public boolean harmless() {
        return trueKinds().isEmpty();
    }

    /** Exactly the true kinds, one incident each, and none of them before the fault. */
    public boolean kindsRight() {
        return openedAt.keySet().equals(trueKinds())
                && incidents.size() == trueKinds().size()
                && openedAt.values().stream().allMatch(trial.began()::isBefore);
    }

    public boolean causesRight() {
        return kindsRight()
                && trial.drill().truth().stream()
                        .allMatch(truth -> truth.cause() == null
                                || incidents.stream()
                                        .anyMatch(incident ->
                                                Slug.of(incident.cause()).equals(truth.cause())));
    }

    /** Cache incidents that were named and did not happen. */
    public List<Incident> falseAlarms() {
        return incidents.stream()
                .filter(incident ->
                        incident.kind().isCacheIncident() && !trueKinds().contains(incident.kind()))
                .toList();
    }

    /** From the fault to the tick by which every true kind was open; empty if one never was. */
    public Optional<Duration> detection() {
        return harmless() || !openedAt.keySet().containsAll(trueKinds())
                ? Optional.empty()
                : trueKinds().stream()
                        .map(kind -> Duration.between(trial.began(), openedAt.get(kind)))
                        .max(Comparator.naturalOrder());
    }

    public Optional<Duration> plainAlert() {
        return Optional.ofNullable(plainAlertAt).map(at -> Duration.between(trial.began(), at));
    }
}
