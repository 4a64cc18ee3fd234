package io.cachetriage.connectors.report;

import io.cachetriage.core.compare.LoadTest;
import io.cachetriage.core.compare.Measure;
import io.cachetriage.core.compare.RunComparison;
import io.cachetriage.core.compare.RunFigures;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.rules.Notice;
import io.cachetriage.core.run.Ending;
import io.cachetriage.core.text.ComparisonText;
import io.cachetriage.core.text.IncidentText;
import io.cachetriage.core.text.Slug;
import io.cachetriage.core.watch.NoticeSpan;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a reader in a hurry needs. It never calls a run quiet that could not be seen. */
record VerdictPart(Page page, LoadTest test, @Nullable RunComparison comparison) {
    private static final int MOST_NAMED = 3;
    private static final List<Measure> FACTS = List.of(
            Measure.HIT_RATE,
            Measure.CACHE_READS,
            Measure.MEAN_DB_READS,
            Measure.PEAK_DB_READS,
            Measure.USER_THROUGHPUT,
            Measure.USER_P95,
            Measure.USER_ERRORS);

    private enum Outcome {
        INCIDENTS,
        QUIET,
        QUIET_WITHOUT_DATABASE,
        DEGRADED,
        IDLE,
        UNSEEN
    }

    Html html() {
        Words words = page.words();
        RunFigures figures = new RunFigures(test);
        Outcome outcome = outcome(figures);
        String tone = switch (outcome) {
            case INCIDENTS -> Slug.of(page.worst().get(0).kind());
            case QUIET -> "good";
            default -> "warning";
        };
        ComparisonText text = new ComparisonText(words.wording());
        return Html.tag("div.card.edged." + tone)
                .with("id", "verdict")
                .around(
                        Html.tag(
                                "p.lead",
                                words.get(
                                        "report.verdict." + Slug.of(outcome),
                                        page.run().incidents().size(),
                                        words.length(page.run().length()),
                                        text.value(Measure.TIME_IN_INCIDENTS, figures.get(Measure.TIME_IN_INCIDENTS)))),
                        Html.all(page.worst().stream()
                                .limit(MOST_NAMED)
                                .sorted(Comparator.comparing(page::number))
                                .map(this::sentence)),
                        Html.all(ineffectiveCaches()
                                .limit(MOST_NAMED)
                                .map(notice -> link(
                                        "findings", words.wording().status().describe(notice)))),
                        page.run().incidents().size() > MOST_NAMED
                                ? link(
                                        "incidents",
                                        words.get(
                                                "report.verdict.more",
                                                MOST_NAMED,
                                                page.run().incidents().size()))
                                : Html.NOTHING,
                        (outcome == Outcome.INCIDENTS || outcome == Outcome.DEGRADED)
                                        && !(figures.cacheSeen() && figures.databaseSeen())
                                ? link("unseen", words.get("report.verdict.partly-seen"))
                                : Html.NOTHING,
                        comparison == null
                                ? Html.NOTHING
                                : link(
                                        "comparison",
                                        words.get(
                                                text.cautions(comparison).isEmpty()
                                                        ? "report.verdict.against"
                                                        : "report.verdict.against-with-cautions",
                                                text.headline(comparison))),
                        page.run().ending() == Ending.COMPLETE
                                ? Html.NOTHING
                                : Html.tag(
                                        "p",
                                        words.get("report.ending."
                                                + Slug.of(page.run().ending()))),
                        Html.tag("dl.facts")
                                .around(FACTS.stream()
                                        .filter(measure -> figures.get(measure) != null
                                                || measure == Measure.HIT_RATE
                                                || measure == Measure.PEAK_DB_READS)
                                        .map(measure -> Page.fact(
                                                text.name(measure), text.value(measure, figures.get(measure))))));
    }

    private Outcome outcome(RunFigures figures) {
        if (!page.run().incidents().isEmpty()) {
            return Outcome.INCIDENTS;
        } else if (!figures.cacheSeen()) {
            return Outcome.UNSEEN;
        } else if (figures.get(Measure.HIT_RATE) == null) {
            return Outcome.IDLE;
        } else if (ineffectiveCaches().findAny().isPresent()) {
            return Outcome.DEGRADED;
        }
        return figures.databaseSeen() ? Outcome.QUIET : Outcome.QUIET_WITHOUT_DATABASE;
    }

    private Stream<Notice> ineffectiveCaches() {
        return page.run().notices().stream()
                .map(NoticeSpan::notice)
                .filter(notice -> notice.type() == Notice.Type.INEFFECTIVE_CACHE);
    }

    private Html sentence(Incident incident) {
        IncidentText text = page.words().wording().incidents();
        return Html.tag("p")
                .around(
                        Html.tag("a.toned." + Slug.of(incident.kind()))
                                .with("href", "#" + page.anchor(incident))
                                .around(Html.text(page.words()
                                        .get(
                                                "report.verdict.incident",
                                                page.number(incident),
                                                text.headline(incident),
                                                page.words().time(incident.startedAt())))),
                        Html.text(" "
                                + page.words()
                                        .wording()
                                        .messages()
                                        .sentences(Stream.concat(
                                                        Stream.of(page.verdict(incident)),
                                                        text.circumstances(incident).stream())
                                                .toList())));
    }

    private static Html link(String anchor, String sentence) {
        return Html.tag("p").around(Html.tag("a").with("href", "#" + anchor).around(Html.text(sentence)));
    }
}
