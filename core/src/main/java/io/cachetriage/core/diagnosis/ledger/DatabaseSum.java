package io.cachetriage.core.diagnosis.ledger;

import io.cachetriage.core.model.observation.DatabaseReading;
import io.cachetriage.core.model.observation.IdenticalStatements;
import io.cachetriage.core.model.observation.InFlight;
import io.cachetriage.core.model.observation.Observation;
import io.cachetriage.core.model.observation.QueryClass;
import io.cachetriage.core.model.observation.SlowLogReading;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Builds one second's {@link DatabaseSide}, taking each figure from the best source that has it. */
final class DatabaseSum {
    private final Map<Figure, Double> figures;
    private final Map<String, ClassLoad> classes = new TreeMap<>();
    private final List<IdenticalStatements> identical = new ArrayList<>();
    private boolean classesComplete;
    private boolean emptyExact;
    private @Nullable String longestRunning;
    private @Nullable Double slowQueries;
    private @Nullable Double connectionShare;
    private long refusedConnections;
    private @Nullable Double lifetimeSelects;

    private DatabaseSum(Map<Figure, Double> figures) {
        this.figures = figures;
    }

    /** @param logComplete whether the slow log records every statement */
    static @Nullable DatabaseSide of(Observation observation, boolean logComplete, Map<Figure, Double> figures) {
        SlowLogReading log = observation.slowLog();
        if (observation.databases().isEmpty() && log == null) {
            return null;
        }
        DatabaseSum sum = new DatabaseSum(figures);
        observation.databases().values().forEach(sum::addNode);
        if (log != null) {
            sum.addLog(log, logComplete);
        }
        return sum.finish();
    }

    private void addNode(DatabaseReading node) {
        Rates rates = new Rates(figures, node.interval());
        rates.add(Figure.SELECTS, node.selects());
        rates.addLevel(Figure.THREADS, (double) node.threadsRunning());
        rates.addLevel(Figure.LOCK_WAITS, (double) node.lockWaits());
        if (node.emptySelects() != null) {
            rates.add(Figure.EMPTY, Math.min(node.selects(), node.emptySelects()));
            emptyExact = true;
        }
        if (node.digests() != null) {
            node.digests()
                    .forEach(digest ->
                            classes.merge(digest.fingerprint(), ClassLoad.of(digest, rates), ClassLoad::plus));
            classesComplete = true;
        }
        InFlight inFlight = node.inFlight();
        if (inFlight != null) {
            rates.addLevel(Figure.LOCK_WAITS, inFlight.lockWaiting());
            rates.addLevel(Figure.LONG_RUNNING, inFlight.longRunning());
            identical.addAll(inFlight.identical());
            longestRunning = longestRunning == null ? inFlight.longest() : longestRunning;
        }
        slowQueries = orZero(slowQueries) + rates.perSecond((double) node.slowQueries());
        connectionShare =
                Math.max(orZero(connectionShare), (double) node.connections() / Math.max(1, node.maxConnections()));
        refusedConnections += node.refusedConnections();
        lifetimeSelects = orZero(lifetimeSelects) + node.lifetimeSelectsPerSecond();
    }

    private void addLog(SlowLogReading log, boolean complete) {
        Rates rates = new Rates(figures, log.interval());
        log.classes().stream()
                .map(QueryClass::mostRepeated)
                .filter(Objects::nonNull)
                .forEach(identical::add);
        // A complete log knows more than digests: exact empties, ids, and the text of prepared statements.
        if (complete || !classesComplete) {
            classes.clear();
            log.classes().forEach(logged -> classes.put(logged.fingerprint(), ClassLoad.of(logged, rates)));
            classesComplete = complete;
            rates.addLevel(Figure.BUSY, rates.perSecond(log.busySeconds()));
        }
        if (complete) {
            figures.putIfAbsent(Figure.SELECTS, rates.perSecond((double) log.reads()));
            figures.putIfAbsent(Figure.EMPTY, rates.perSecond((double) log.emptyReads()));
            emptyExact = true;
        } else if (slowQueries == null) {
            slowQueries = rates.perSecond((double) log.events());
        }
    }

    private DatabaseSide finish() {
        if (classesComplete) {
            figures.putIfAbsent(
                    Figure.BUSY,
                    classes.values().stream().mapToDouble(ClassLoad::busy).sum());
            figures.putIfAbsent(
                    Figure.EMPTY,
                    classes.values().stream().mapToDouble(ClassLoad::empty).sum());
        }
        Double selects = figures.get(Figure.SELECTS);
        if (selects != null) {
            figures.put(Figure.NON_EMPTY, selects - figures.getOrDefault(Figure.EMPTY, 0.0));
        }
        identical.sort(Comparator.comparingInt(IdenticalStatements::count).reversed());
        return new DatabaseSide(
                classes,
                classesComplete,
                emptyExact,
                identical,
                longestRunning,
                slowQueries,
                connectionShare,
                refusedConnections,
                lifetimeSelects);
    }

    private static double orZero(@Nullable Double value) {
        return value == null ? 0 : value;
    }
}
