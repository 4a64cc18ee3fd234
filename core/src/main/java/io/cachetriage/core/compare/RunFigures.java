package io.cachetriage.core.compare;

import io.cachetriage.core.diagnosis.incident.BlindSpot;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.core.load.UserLoad;
import io.cachetriage.core.run.RunRecord;
import io.cachetriage.core.watch.Series;
import java.time.Duration;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The measures of one run, and whether enough of it was seen to trust each. */
public final class RunFigures {
    /** The share of a run's seconds in which a source has to be seen. */
    private static final double ENOUGH = 0.9;

    private final Map<Measure, Double> values = new EnumMap<>(Measure.class);
    private final Set<Measure> trusted = EnumSet.of(Measure.LENGTH);
    private final RunRecord run;
    private final boolean cacheSeen;
    private final boolean databaseSeen;

    public RunFigures(LoadTest test) {
        run = test.run();
        DoubleSummaryStatistics reads = seen(Signal.CACHE_READS);
        DoubleSummaryStatistics dbReads = seen(Signal.DB_READS);
        DoubleSummaryStatistics threads = seen(Signal.DB_THREADS);
        cacheSeen = covers(reads) && !lacks(BlindSpot.CACHE_NODES);
        databaseSeen = covers(dbReads) && !lacks(BlindSpot.DATABASE_NODES);
        put(Measure.LENGTH, Math.rint(run.length().toMillis() / 1e3), true);
        put(Measure.HIT_RATE, hitRate(), cacheSeen);
        put(Measure.CACHE_READS, reads.getSum() / reads.getCount(), cacheSeen);
        put(Measure.PEAK_DB_READS, dbReads.getMax(), databaseSeen);
        put(Measure.MEAN_DB_READS, dbReads.getSum() / dbReads.getCount(), databaseSeen);
        put(Measure.PEAK_DB_THREADS, threads.getMax(), databaseSeen && covers(threads));
        put(Measure.INCIDENTS, run.incidents().size(), cacheSeen);
        put(Measure.TIME_IN_INCIDENTS, timeInIncidents(), cacheSeen);
        put(
                Measure.LONGEST_INCIDENT,
                (double) run.incidents().stream()
                        .mapToLong(RunFigures::seconds)
                        .max()
                        .orElse(0),
                cacheSeen);
        UserLoad users = test.users();
        if (users != null && users.overlaps()) {
            put(Measure.USER_P95, users.p95(), true);
            put(Measure.USER_ERRORS, users.errorShare(), true);
            put(Measure.USER_THROUGHPUT, users.throughput(), true);
        }
    }

    /** Null where it was not seen at all. */
    public @Nullable Double get(Measure measure) {
        return values.get(measure);
    }

    public boolean cacheSeen() {
        return cacheSeen;
    }

    public boolean databaseSeen() {
        return databaseSeen;
    }

    boolean trusts(Measure measure) {
        return trusted.contains(measure);
    }

    private void put(Measure measure, double value, boolean seenEnough) {
        if (Double.isFinite(value)) {
            values.put(measure, value);
            if (seenEnough) {
                trusted.add(measure);
            }
        }
    }

    /** Of all reads, so that an idle second weighs nothing. */
    private double hitRate() {
        Series rates = series(Signal.HIT_RATE);
        Series reads = series(Signal.CACHE_READS);
        double hits = 0;
        double all = 0;
        for (int i = 0; i < rates.size(); i++) {
            if (!Double.isNaN(rates.value(i) * reads.value(i))) {
                hits += rates.value(i) * reads.value(i);
                all += reads.value(i);
            }
        }
        return hits / all;
    }

    /** Time that incidents share counts once. */
    private double timeInIncidents() {
        long millis = 0;
        long covered = Long.MIN_VALUE;
        for (Incident incident : run.incidents().stream()
                .sorted(Comparator.comparing(Incident::startedAt))
                .toList()) {
            long start = incident.startedAt().toEpochMilli();
            long end = start + seconds(incident) * 1000;
            millis += Math.max(0, end - Math.max(start, covered));
            covered = Math.max(covered, end);
        }
        return Math.rint(millis / 1e3);
    }

    private static long seconds(Incident incident) {
        return Math.max(1, Math.round(incident.length().toMillis() / 1e3));
    }

    private boolean covers(DoubleSummaryStatistics seen) {
        // The first second has no rates yet.
        return seen.getCount() > 0
                && seen.getCount() + 1 >= ENOUGH * run.length().toSeconds();
    }

    private boolean lacks(BlindSpot spot) {
        return run.coverage().blindSpots().getOrDefault(spot, Duration.ZERO).toSeconds()
                > (1 - ENOUGH) * run.length().toSeconds();
    }

    private DoubleSummaryStatistics seen(Signal signal) {
        Series series = series(signal);
        return IntStream.range(0, series.size())
                .mapToDouble(series::value)
                .filter(value -> !Double.isNaN(value))
                .summaryStatistics();
    }

    private Series series(Signal signal) {
        return run.history().series(signal, run.start(), run.end());
    }
}
