package io.cachetriage.views.runs;

import io.cachetriage.core.compare.RunComparison;
import io.cachetriage.core.compare.RunComparison.Row;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.run.Ending;
import io.cachetriage.core.run.RunSummary;
import io.cachetriage.core.text.ComparisonText;
import io.cachetriage.core.text.IncidentText;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.Texts;
import io.cachetriage.views.table.Column;
import io.cachetriage.views.table.DataTable;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** The screen's tables. */
final class RunTables {
    private RunTables() {}

    static DataTable<RunSummary> runs(Texts texts, Predicate<RunSummary> inFolder) {
        List<Column<RunSummary>> columns = List.of(
                Column.signed(
                        texts.get("runs.column.run"),
                        2.1,
                        RunSummary::name,
                        run -> run.incidents().isEmpty()
                                ? Sign.OFF
                                : Sign.of(run.incidents().get(0).kind())),
                Column.figure(
                        texts.get("fact.started"),
                        1.65,
                        run -> (double) run.start().toEpochMilli(),
                        run -> texts.dayAndClock(run.start())),
                Column.figure(
                        texts.get("column.length"),
                        1.3,
                        run -> (double) run.length().toMillis(),
                        run -> texts.figures().wholeSeconds(run.length())),
                Column.figure(
                        texts.get("screen.incidents"),
                        0.95,
                        run -> run.incidents().size(),
                        run -> texts.figures().number(run.incidents().size())),
                Column.words(texts.get("runs.column.state"), 1.15, run -> state(run, inFolder.test(run), texts)));
        return new DataTable<>(
                        "runs-list",
                        texts.get("screen.runs"),
                        columns,
                        run -> run.file().toString(),
                        texts)
                .largestFirst(1);
    }

    static DataTable<Incident> incidents(Texts texts) {
        return new DataTable<>(
                "run-incidents", texts.get("screen.incidents"), incidentColumns(texts), Incident::id, texts);
    }

    private static List<Column<Incident>> incidentColumns(Texts texts) {
        IncidentText text = texts.wording().incidents();
        return List.of(
                Column.signed(
                        texts.get("column.incident"),
                        1.4,
                        incident -> text.name(incident.kind()),
                        incident -> Sign.of(incident.kind())),
                Column.words(texts.get("runs.column.cause"), 1.5, incident -> text.name(incident.cause())),
                Column.code(
                        texts.get("runs.column.keys"),
                        1.8,
                        incident -> incident.culprits().names().isEmpty() ? "" : text.subject(incident)),
                Column.figure(
                        texts.get("fact.started"),
                        0.9,
                        incident -> (double) incident.startedAt().toEpochMilli(),
                        incident -> texts.clock(incident.startedAt())),
                Column.figure(
                        texts.get("column.length"),
                        1.1,
                        incident -> (double) incident.length().toMillis(),
                        incident -> texts.figures().wholeSeconds(incident.length())));
    }

    static DataTable<Incident> briefIncidents(String id, String title, Texts texts) {
        List<Column<Incident>> all = incidentColumns(texts);
        return new DataTable<>(
                id, title, List.of(all.get(0), all.get(1), all.get(all.size() - 1)), Incident::id, texts);
    }

    static DataTable<Row> comparison(Texts texts) {
        ComparisonText text = new ComparisonText(texts.wording());
        List<Column<Row>> columns = List.of(
                Column.words(texts.get("runs.column.figure"), 1.6, row -> text.name(row.measure())),
                Column.signed(
                        texts.get("runs.column.change"), 1.6, row -> text.name(row.trend()), row -> sign(row.trend())),
                Column.figure(
                        texts.get("runs.column.baseline"),
                        1.1,
                        row -> Objects.requireNonNullElse(row.before(), -1.0),
                        row -> text.value(row.measure(), row.before())),
                Column.figure(
                        texts.get("runs.column.this-run"),
                        1.1,
                        row -> Objects.requireNonNullElse(row.after(), -1.0),
                        row -> text.value(row.measure(), row.after())));
        return new DataTable<>(
                "run-comparison",
                texts.get("runs.side-by-side"),
                columns,
                row -> row.measure().name(),
                texts);
    }

    private static Sign sign(RunComparison.Trend trend) {
        return switch (trend) {
            case BETTER -> Sign.GOOD;
            case WORSE -> Sign.BAD;
            case SAME -> Sign.OFF;
            case UNLIKE -> Sign.WARNING;
            case CANNOT_TELL -> Sign.UNSEEN;
        };
    }

    private static String state(RunSummary run, boolean inFolder, Texts texts) {
        if (run.ending() == Ending.GROWING) {
            return texts.get("runs.state.recording");
        } else if (!inFolder) {
            return texts.get("runs.state.file");
        } else if (run.kept()) {
            return texts.get("runs.state.kept");
        }
        return run.ending() == Ending.CUT_OFF ? texts.get("runs.state.cut-off") : "";
    }
}
