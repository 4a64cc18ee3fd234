package io.cachetriage.connectors.report;

import io.cachetriage.connectors.report.Table.Cell;
import io.cachetriage.core.compare.LoadTest;
import io.cachetriage.core.compare.RunComparison;
import io.cachetriage.core.compare.RunComparison.Trend;
import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.core.load.UserLoad;
import io.cachetriage.core.run.RunRecord;
import io.cachetriage.core.text.ComparisonText;
import io.cachetriage.core.text.IncidentText;
import io.cachetriage.core.text.LoadText;
import java.util.List;
import java.util.stream.Stream;

/** This run beside the one that it is held against. */
record ComparisonPart(Page page, LoadTest baseline, RunComparison comparison) {
    Html html() {
        Words words = page.words();
        ComparisonText text = new ComparisonText(words.wording());
        RunRecord other = baseline.run();
        Page otherPage = new Page(other, words.wording());
        Stream<List<Cell>> rows = comparison.rows().stream()
                .map(row -> List.of(
                        Cell.words(text.name(row.measure())),
                        Cell.figure(text.value(row.measure(), row.before()), row.before()),
                        Cell.figure(text.value(row.measure(), row.after()), row.after()),
                        Cell.toned(
                                text.name(row.trend()),
                                row.trend() == Trend.UNLIKE ? Trend.CANNOT_TELL : row.trend())));
        UserLoad users = baseline.users();
        return Html.all(
                Page.card(
                        Html.tag("h3.neutral", text.headline(comparison)),
                        Html.tag(
                                "p.muted",
                                words.get("report.baseline", other.name(), words.dateAndTime(other.start()))),
                        Html.list("ul.toned.warning", text.cautions(comparison)),
                        users == null || users.overlaps()
                                ? Html.NOTHING
                                : Html.tag(
                                        "p.toned.warning", new LoadText(words.wording()).summary(users, other.zone())),
                        Html.tag("div.columns")
                                .around(
                                        Html.tag("div")
                                                .around(page.table(
                                                        "comparison",
                                                        words.columns("measure", "baseline", "this-run", "change"),
                                                        rows)),
                                        Html.tag("div")
                                                .around(page.table(
                                                        "incidents-of-both",
                                                        words.columns("run", "incident", "cause", "length"),
                                                        Stream.concat(
                                                                incidents(other, "report.column.baseline"),
                                                                incidents(page.run(), "report.column.this-run")))))),
                Page.card(
                        Html.tag("h4", words.get("report.baseline.charts")),
                        otherPage.charts().names(),
                        otherPage.charts().line(other.history(), Signal.HIT_RATE),
                        otherPage.charts().ledger(other.history())));
    }

    private Stream<List<Cell>> incidents(RunRecord run, String nameKey) {
        Words words = page.words();
        IncidentText text = words.wording().incidents();
        return run.incidents().stream()
                .map(incident -> List.of(
                        Cell.words(words.get(nameKey)),
                        Cell.toned(text.name(incident.kind()), incident.kind()),
                        Cell.words(text.name(incident.cause())),
                        words.cell(incident.length())));
    }
}
