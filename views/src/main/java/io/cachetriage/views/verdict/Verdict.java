package io.cachetriage.views.verdict;

import io.cachetriage.core.diagnosis.HealthStatus;
import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.text.IncidentText;
import io.cachetriage.core.text.StatusText;
import io.cachetriage.views.common.Note;
import io.cachetriage.views.common.PlainText;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the banner says.
 *
 * @param incident the one that its buttons lead to: the leading open incident, or else the latest
 * @param notes other open incidents, alerts, notices and blind spots, the most urgent first
 */
public record Verdict(
        Sign sign,
        String headline,
        String sentence,
        @Nullable Incident incident,
        List<Note> notes) {
    private static final Duration STILL_NEWS = Duration.ofMinutes(15);

    public static Verdict waiting(Texts texts) {
        return new Verdict(
                Sign.WAITING, texts.get("verdict.waiting"), texts.get("verdict.waiting.why"), null, List.of());
    }

    /** Readings have stopped, so the last verdict no longer holds. */
    public static Verdict stalled(Snapshot last, Texts texts) {
        return new Verdict(
                Sign.WARNING,
                texts.get("verdict.stalled"),
                texts.get("verdict.stalled.why", texts.clock(last.at())),
                null,
                List.of());
    }

    public static Verdict of(Snapshot snapshot, Texts texts) {
        List<Incident> open = snapshot.openIncidents().stream()
                .sorted(Comparator.comparing(
                                (Incident incident) -> !incident.kind().isCacheIncident())
                        .thenComparing(incident -> incident.kind() != Kind.REDIS))
                .toList();
        return open.isEmpty() ? calm(snapshot, texts) : urgent(open, snapshot, texts);
    }

    boolean isUrgent() {
        return incident != null && incident.open();
    }

    private static Verdict urgent(List<Incident> open, Snapshot snapshot, Texts texts) {
        IncidentText text = texts.wording().incidents();
        Incident lead = open.get(0);
        List<Note> notes = new ArrayList<>();
        for (Incident other : open.subList(1, open.size())) {
            notes.add(new Note(
                    Sign.of(other.kind()), texts.get("verdict.also", text.headline(other), text.verdict(other))));
        }
        List<String> circumstances = text.circumstances(lead);
        if (!circumstances.isEmpty()) {
            notes.add(new Note(
                    Sign.INFO, PlainText.oneLine(texts.wording().messages().sentences(circumstances))));
        }
        notes.addAll(alerts(snapshot, texts));

        snapshot.blindSpots().forEach(blindSpot -> notes.add(Note.of(blindSpot, texts)));
        notes.addAll(notices(snapshot, texts));
        return new Verdict(Sign.of(lead.kind()), text.headline(lead), text.verdict(lead), lead, notes);
    }

    private static Verdict calm(Snapshot snapshot, Texts texts) {
        StatusText status = texts.wording().status();
        String summary = status.summary(snapshot);
        List<Note> notes = new ArrayList<>(alerts(snapshot, texts));
        notices(snapshot, texts).stream()
                .filter(note -> !summary.contains(note.text()))
                .forEach(notes::add);
        Incident latest = snapshot.incidents().stream()
                .filter(incident -> incident.lastActiveAt().plus(STILL_NEWS).isAfter(snapshot.at()))
                .max(Comparator.comparing(Incident::lastActiveAt))
                .orElse(null);
        if (latest != null) {
            String headline = texts.wording().incidents().headline(latest);
            notes.add(new Note(
                    Sign.of(latest.kind()),
                    texts.get("verdict.earlier", headline, texts.clock(latest.lastActiveAt()))));
        }
        snapshot.blindSpots().stream()
                .map(blindSpot -> Note.of(blindSpot, texts))
                .filter(note -> !summary.contains(note.text()))
                .forEach(notes::add);
        if (snapshot.outlook() == HealthStatus.HEALTHY && !snapshot.alerts().isEmpty()) {
            return new Verdict(Sign.WARNING, texts.get("verdict.alerting"), summary, latest, notes);
        }
        return new Verdict(signOf(snapshot.outlook()), status.headline(snapshot), summary, latest, notes);
    }

    private static List<Note> alerts(Snapshot snapshot, Texts texts) {
        return snapshot.alerts().stream()
                .map(alert -> new Note(Sign.WARNING, texts.wording().status().describe(alert)))
                .toList();
    }

    private static List<Note> notices(Snapshot snapshot, Texts texts) {
        return snapshot.notices().stream()
                .map(notice -> new Note(
                        switch (notice.type()) {
                            case INEFFECTIVE_CACHE -> Sign.WARNING;
                            case CONSOLE_LINK_LOST -> Sign.UNSEEN;
                            case TRAFFIC_SURGE, HOURLY_JOB -> Sign.INFO;
                        },
                        texts.wording().status().describe(notice)))
                .toList();
    }

    private static Sign signOf(HealthStatus outlook) {
        return switch (outlook) {
            case HEALTHY -> Sign.GOOD;
            case BLIND, INCIDENT -> Sign.BAD;
            case INCOMPLETE, DEGRADED -> Sign.WARNING;
            case PARTIAL -> Sign.UNSEEN;
            case LEARNING -> Sign.WAITING;
            case IDLE -> Sign.OFF;
        };
    }
}
