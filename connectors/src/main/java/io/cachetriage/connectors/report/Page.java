package io.cachetriage.connectors.report;

import io.cachetriage.core.activity.Mark;
import io.cachetriage.core.compare.LoadTest;
import io.cachetriage.core.compare.Measure;
import io.cachetriage.core.compare.RunFigures;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.run.RunRecord;
import io.cachetriage.core.text.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** What the parts of one report share. It keeps the tables that they show, to be saved as CSV. */
final class Page {
    private static final int MOST_EXPLAINED = 12;

    private final RunRecord run;
    private final Words words;
    private final TimeCharts charts;
    private final List<Incident> worst;
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<Table> tables = new ArrayList<>();

    Page(RunRecord run, Wording wording) {
        this.run = run;
        words = new Words(wording, run.zone(), run.start(), run.end());
        run.incidents().forEach(incident -> numbers.put(incident.id(), numbers.size() + 1));
        // Redis's own trouble has rates of other units, and touches every read.
        double cacheReads =
                Objects.requireNonNullElse(new RunFigures(new LoadTest(run, null)).get(Measure.CACHE_READS), 0.0);
        worst = run.incidents().stream()
                .sorted(Comparator.comparingDouble(incident -> -Math.max(
                                1,
                                incident.kind() == Kind.REDIS
                                        ? cacheReads
                                        : incident.impact().peakRate())
                        * Math.max(1, incident.length().toSeconds())))
                .limit(MOST_EXPLAINED)
                .toList();
        charts = new TimeCharts(
                words,
                run.start(),
                run.end(),
                run.incidents().stream()
                        .map(incident -> new TimeCharts.Span(
                                incident.startedAt(), incident.lastActiveAt(), incident.kind(), name(incident)))
                        .toList(),
                run.timeline().stream()
                        .filter(mark -> mark.type() != Mark.Type.FIX_ENDED)
                        .map(mark ->
                                new TimeCharts.Moment(mark.at(), wording.fixes().label(mark)))
                        .toList());
    }

    RunRecord run() {
        return run;
    }

    Words words() {
        return words;
    }

    TimeCharts charts() {
        return charts;
    }

    /** The incidents that get a part of their own, by their peak times their length. */
    List<Incident> worst() {
        return worst;
    }

    String name(Incident incident) {
        return words.get(
                "report.incident", number(incident), words.wording().incidents().name(incident.kind()));
    }

    /** Of an incident that is still open too, it tells the peak and not the last second. */
    String verdict(Incident incident) {
        return words.wording()
                .incidents()
                .verdict(new Incident(
                        incident.id(),
                        incident.kind(),
                        incident.cause(),
                        incident.confidence(),
                        incident.startedAt(),
                        incident.lastActiveAt(),
                        /* open= */ false,
                        incident.culprits(),
                        incident.impact(),
                        incident.evidence(),
                        incident.alternatives(),
                        incident.blindSpots()));
    }

    int number(Incident incident) {
        return Objects.requireNonNull(numbers.get(incident.id()));
    }

    /** Empty for an incident without a part of its own. */
    String anchor(Incident incident) {
        return worst.contains(incident) ? "incident-" + number(incident) : "";
    }

    Html table(String name, List<String> header, Stream<List<Table.Cell>> rows) {
        return table(name, words.get("report.table." + name), header, rows);
    }

    Html table(String name, String title, List<String> header, Stream<List<Table.Cell>> rows) {
        Table table = new Table(name, title, header, rows.toList());
        if (!table.rows().isEmpty()) {
            tables.add(table);
        }
        return table.html(words);
    }

    List<Table> tables() {
        return tables;
    }

    /** Nothing around nothing. */
    static Html card(Html... content) {
        return Html.all(content).isEmpty() ? Html.NOTHING : Html.tag("div.card").around(content);
    }

    static Html fact(String name, String value) {
        return Html.tag("div").around(Html.tag("dt", name), Html.tag("dd", value));
    }
}
