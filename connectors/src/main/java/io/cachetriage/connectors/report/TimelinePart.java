package io.cachetriage.connectors.report;

import io.cachetriage.connectors.report.Table.Cell;
import io.cachetriage.connectors.storage.recording.RecordedFindings.Sighting;
import io.cachetriage.core.activity.Mark;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.run.Ending;
import io.cachetriage.core.run.RunRecord;
import io.cachetriage.core.survey.KeyFinding;
import io.cachetriage.core.text.FindingText;
import io.cachetriage.core.text.IncidentText;
import io.cachetriage.core.text.Slug;
import io.cachetriage.core.watch.NoticeSpan;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What happened, in order. */
record TimelinePart(Page page, List<Sighting> findings) {
    private record Event(Instant at, Cell what, String detail) {}

    Html html() {
        Words words = page.words();
        RunRecord run = page.run();
        Stream<Event> events = Stream.of(
                        Stream.of(new Event(run.start(), Cell.words(words.get("report.event.start")), "")),
                        run.marks().stream().map(this::of),
                        run.notices().stream().map(this::of),
                        findings.stream()
                                .filter(seen -> seen.finding().type() == KeyFinding.Type.EXPIRY_CLIFF)
                                .map(this::of),
                        run.incidents().stream().flatMap(this::of),
                        Stream.of(new Event(
                                run.end(),
                                Cell.words(words.get("report.event.end")),
                                run.ending() == Ending.COMPLETE
                                        ? ""
                                        : words.get("report.ending." + Slug.of(run.ending())))))
                .flatMap(Function.identity())
                .sorted(Comparator.comparing(Event::at));
        return Page.card(page.table(
                "timeline",
                words.columns("time", "event", "detail"),
                events.map(event -> List.of(words.cell(event.at()), event.what(), Cell.words(event.detail())))));
    }

    private Event of(Sighting seen) {
        FindingText text = new FindingText(page.words().wording());
        return new Event(
                seen.at(),
                Cell.words(text.name(seen.finding().type())).linkedTo("findings"),
                text.reason(seen.finding(), seen.at()));
    }

    private Event of(NoticeSpan span) {
        return new Event(
                span.from(),
                Cell.words(page.words().get("report.event.notice")),
                page.words().wording().status().describe(span.notice()));
    }

    private Event of(Mark mark) {
        return new Event(
                mark.at(),
                Cell.words(page.words().get(mark.kind() == null ? "report.event.mark" : "report.event.fix")),
                page.words().wording().fixes().label(mark));
    }

    private Stream<Event> of(Incident incident) {
        Words words = page.words();
        IncidentText text = words.wording().incidents();
        Cell name = Cell.toned(page.name(incident), incident.kind()).linkedTo(page.anchor(incident));
        return Stream.of(
                new Event(
                        incident.startedAt(),
                        name,
                        words.get(
                                incident.culprits().names().isEmpty() ? "report.event.began" : "report.event.began-on",
                                text.name(incident.cause()),
                                text.subject(incident))),
                new Event(
                        incident.lastActiveAt(),
                        name,
                        words.get(
                                incident.open() ? "report.event.still-open" : "report.event.ended",
                                words.length(incident.length()))));
    }
}
