package io.cachetriage.core.queries;

import io.cachetriage.core.model.observation.QueryClass;
import io.cachetriage.core.sql.SqlShape;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Adds statements up by class. Once the table is full, new classes share one remainder, so the totals and every listed
 * class stay exact. For one thread.
 */
public final class QueryTally {
    private final int mostClasses;
    private final Map<String, QuerySum> classes = new HashMap<>();
    private final QuerySum all = new QuerySum();
    private final QuerySum unlisted = new QuerySum();

    public QueryTally(int mostClasses) {
        this.mostClasses = mostClasses;
    }

    public void add(SqlShape shape, double seconds, long rowsSent, long rowsExamined) {
        all.add(shape.select(), seconds, rowsSent, rowsExamined);
        sumOf(shape.fingerprint()).add(shape.select(), seconds, rowsSent, rowsExamined);
    }

    void add(QueryClass reads) {
        if (reads.count() > 0) {
            all.add(reads);
            sumOf(reads.fingerprint()).add(reads);
        }
    }

    public QueryReport report() {
        List<QueryReport.Row> rows = classes.entrySet().stream()
                .map(entry ->
                        new QueryReport.Row(entry.getKey(), entry.getValue().totals()))
                .sorted(Comparator.comparingDouble(
                                (QueryReport.Row row) -> -row.totals().seconds())
                        .thenComparing(QueryReport.Row::fingerprint))
                .toList();
        QueryTotals rest = unlisted.totals();
        return new QueryReport(all.totals(), rows, rest.count() == 0 ? null : rest);
    }

    private QuerySum sumOf(String fingerprint) {
        QuerySum sum = classes.get(fingerprint);
        if (sum == null && classes.size() < mostClasses) {
            sum = new QuerySum();
            classes.put(fingerprint, sum);
        }
        return sum == null ? unlisted : sum;
    }
}
