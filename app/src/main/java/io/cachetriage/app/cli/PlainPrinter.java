package io.cachetriage.app.cli;

import io.cachetriage.core.alert.Alert;
import io.cachetriage.core.diagnosis.HealthStatus;
import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.diagnosis.incident.Impact;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.incident.IncidentEvent;
import io.cachetriage.core.diagnosis.metrics.Unit;
import io.cachetriage.core.model.observation.Observation;
import io.cachetriage.core.survey.FindingNews;
import io.cachetriage.core.survey.KeyFinding;
import io.cachetriage.core.text.Figures;
import io.cachetriage.core.text.FindingText;
import io.cachetriage.core.text.IncidentText;
import io.cachetriage.core.text.Messages;
import io.cachetriage.core.text.StatusText;
import io.cachetriage.core.text.Wording;
import io.cachetriage.core.watch.CacheFindings;
import io.cachetriage.core.watch.NoticeLog;
import io.cachetriage.core.watch.NoticeSpan;
import io.cachetriage.core.watch.Watch;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints for a person: each change as it comes, and the figures every ten seconds. */
final class PlainPrinter implements Watch.Listener {
    private static final Duration STATUS_PERIOD = Duration.ofSeconds(10);
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).withZone(ZoneId.systemDefault());
    private static final int MOST_FINDINGS_AT_ONCE = 8;
    private static final String INDENT = " ".repeat(12);

    private final PrintWriter out;
    private final Messages messages;
    private final Wording wording;
    private final SourceNews sources = new SourceNews();
    private final FindingNews findings = new FindingNews();
    private final NoticeLog notices = new NoticeLog();
    private final SurveyNews survey;
    private Set<Alert.Type> alerting = Set.of();
    private @Nullable HealthStatus outlook;
    private Instant nextStatus = Instant.EPOCH;

    PlainPrinter(Terminal terminal) {
        out = terminal.out();
        messages = terminal.messages();
        wording = terminal.wording();
        survey = new SurveyNews(wording);
    }

    @Override
    public void observed(Observation observation, Snapshot snapshot) {
        StatusText status = wording.status();
        Instant at = snapshot.at();
        sources.changes(snapshot.sources()).forEach(source -> print(at, status.describe(source)));
        observation
                .marks()
                .forEach(mark -> print(
                        mark.at(),
                        mark.kind() == null
                                ? messages.get("plain.note", wording.fixes().label(mark))
                                : messages.get("plain.mark", wording.fixes().label(mark), mark.id())));
        snapshot.events().forEach(event -> print(at, event));
        snapshot.alerts().stream()
                .filter(alert -> !alerting.contains(alert.type()))
                .forEach(alert -> print(at, messages.get("plain.alert", status.describe(alert))));
        alerting = snapshot.alerts().stream().map(Alert::type).collect(Collectors.toSet());
        survey.in(snapshot.keyspace()).ifPresent(line -> print(at, line));
        List<KeyFinding> found = new ArrayList<>();
        for (NoticeSpan begun : notices.add(at, snapshot.notices())) {
            CacheFindings.of(begun.notice(), snapshot.keyspace())
                    .ifPresentOrElse(
                            found::add, () -> print(at, messages.get("plain.notice", status.describe(begun.notice()))));
        }
        found.addAll(findings.in(snapshot.keyspace()));
        print(at, found);
        boolean changed = snapshot.outlook() != outlook && snapshot.outlook() != HealthStatus.INCIDENT;
        outlook = snapshot.outlook();
        if (changed || !at.isBefore(nextStatus)) {
            nextStatus = at.plus(STATUS_PERIOD);
            print(at, messages.get("plain.status", headline(snapshot), status.summary(snapshot)));
        }
    }

    private String headline(Snapshot snapshot) {
        return snapshot.outlook() == HealthStatus.INCIDENT
                ? wording.messages()
                        .clauses(snapshot.openIncidents().stream()
                                .map(wording.incidents()::headline)
                                .toList())
                : wording.status().headline(snapshot);
    }

    private void print(Instant at, IncidentEvent event) {
        IncidentText text = wording.incidents();
        Incident incident = event.incident();
        print(at, messages.get("plain", event.phase(), text.headline(incident), text.verdict(incident)));
        text.circumstances(incident).forEach(line -> out.println(INDENT + line));
        if (event.phase() == IncidentEvent.Phase.OPENED) {
            details(incident).forEach(line -> out.println(INDENT + line));
        } else if (event.phase() == IncidentEvent.Phase.CLOSED) {
            out.println(INDENT
                    + wording.messages()
                            .sentences(
                                    cost(incident.impact()),
                                    text.describe(incident.impact().shape())));
        }
    }

    private void print(Instant at, List<KeyFinding> news) {
        FindingText text = new FindingText(wording);
        news.stream().limit(MOST_FINDINGS_AT_ONCE).forEach(finding -> {
            print(
                    at,
                    wording.messages().get("plain-finding.line", text.name(finding.type()), text.reason(finding, at)));
            new KeyReportPrinter(out, wording).details(finding).forEach(line -> out.println(INDENT + line));
        });
        if (news.size() > MOST_FINDINGS_AT_ONCE) {
            print(at, wording.messages().get("plain-finding.more", news.size() - MOST_FINDINGS_AT_ONCE));
        }
    }

    private Stream<String> details(Incident incident) {
        IncidentText text = wording.incidents();
        return Stream.of(
                        incident.evidence().stream()
                                .filter(one -> one.value() != null)
                                .map(text::describe),
                        Stream.ofNullable(incident.culprits().queryClass())
                                .map(sql -> messages.get("plain.query", sql)),
                        incident.alternatives().stream().map(text::describe),
                        incident.blindSpots().stream().map(wording.status()::describe),
                        wording.runbook(incident).stopNow().stream().map(step -> messages.get("plain.step", step)))
                .flatMap(Function.identity());
    }

    private String cost(Impact impact) {
        Figures figures = wording.figures();
        Duration rebuild = impact.rebuildTime();
        return messages.get(
                "plain.cost",
                figures.of(Unit.PER_SECOND, impact.peakDbReads()),
                figures.of(Unit.SECONDS, rebuild == null ? null : rebuild.toNanos() / 1e9));
    }

    private void print(Instant at, String line) {
        out.println(TIME.format(at) + "  " + line);
    }
}
