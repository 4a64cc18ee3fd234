package io.cachetriage.core.diagnosis.rules;

import io.cachetriage.core.diagnosis.ledger.ClassLoad;
import io.cachetriage.core.diagnosis.ledger.Figure;
import io.cachetriage.core.diagnosis.ledger.Ledger;
import io.cachetriage.core.model.observation.IdRange;
import io.cachetriage.core.model.observation.IdenticalStatements;
import io.cachetriage.core.model.observation.KeyActivity;
import io.cachetriage.core.model.observation.Seconds;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The duplicate rebuilds of the last two seconds: a stampede may straddle a tick. */
record Stampede(Recent recent) {
    private static final int SECONDS = 2;
    private static final int FEW_KEYS = 5;
    private static final int MANY_IDENTICAL = 10;
    private static final Duration SLOW_REBUILD = Duration.ofMillis(50);
    private static final Duration VERY_SLOW_REBUILD = Duration.ofMillis(100);

    /** Statements seen in flight in one second are the stores of the next, so the two are not added. */
    double duplicates() {
        double sampled = recent.sum(SECONDS, ledger -> ledger.comparison().extra(Figure.SAMPLED_DUPLICATES));
        return Math.max(
                sampled,
                recent.last(SECONDS).mapToDouble(Ledger::duplicate).max().orElse(0));
    }

    /** Whether the sample or the statements show it, rather than the counters alone. */
    boolean seenDirectly() {
        double sampledShare =
                recent.second().keys() == null ? 1 : recent.second().coverage();
        return onTopKey() >= 2 && onFewKeys() >= 0.3 * sampledShare * duplicates();
    }

    /** Whether even a few duplicates cost the database dearly. */
    boolean slow() {
        Duration time = sampledRebuildTime();
        String slowClass = slowClass(duplicates());
        if (time == null && slowClass != null) {
            time = rebuildTime(slowClass);
        }
        boolean inFlightTwice = recent.streak(ledger -> ledger.second().database() != null
                        && ledger.second().database().largestIdenticalGroup() >= 4)
                >= 2;
        IdenticalStatements identical = identical();
        boolean manyInFlight = identical != null && identical.count() >= MANY_IDENTICAL;
        return inFlightTwice || manyInFlight || (time != null && time.compareTo(VERY_SLOW_REBUILD) >= 0);
    }

    /** From the first miss to the first store, as the application lived it. */
    @Nullable
    Duration sampledRebuildTime() {
        return sampled(SECONDS)
                .filter(key -> key.duplicates() >= 2 && key.rebuildSeconds() != null)
                .max(Comparator.comparingLong(KeyActivity::duplicates))
                .map(KeyActivity::rebuildSeconds)
                .map(Seconds::toDuration)
                .orElse(null);
    }

    double onFewKeys() {
        return onTop(FEW_KEYS);
    }

    double onTopKey() {
        return onTop(1);
    }

    /** The stampeded keys with their weights: from the sample, or else the hot key whose id the statements name. */
    Map<KeyActivity, Double> keys() {
        Map<KeyActivity, Double> keys = new LinkedHashMap<>();
        double least = Math.max(
                recent.second().coverage() < 0.8 ? 2 : 3,
                0.1 * sampled(SECONDS).mapToLong(KeyActivity::duplicates).max().orElse(0));
        sampled(SECONDS)
                .filter(key -> key.duplicates() >= least)
                .forEach(key -> keys.merge(key, (double) key.duplicates(), Double::sum));
        IdenticalStatements identical = identical();
        if (keys.isEmpty() && identical != null && !identical.ids().isEmpty()) {
            Pattern id = Pattern.compile("(?<![0-9])" + identical.ids().get(0) + "(?![0-9])");
            sampled(Recent.SECONDS)
                    .filter(key -> id.matcher(key.key()).find())
                    .max(Comparator.comparingLong(KeyActivity::reads))
                    .ifPresent(key -> keys.put(key, (double) identical.count()));
        }
        return keys;
    }

    @Nullable
    IdenticalStatements identical() {
        return recent.last(SECONDS)
                .map(ledger -> ledger.second().database())
                .filter(Objects::nonNull)
                .flatMap(database -> database.identical().stream())
                .filter(group -> group.count() >= 4)
                .max(Comparator.comparingInt(IdenticalStatements::count))
                .orElse(null);
    }

    /** The id that the identical statements ask for, which tells the row even where no key was sampled. */
    @Nullable
    IdRange row() {
        IdenticalStatements identical = identical();
        return identical == null || identical.ids().isEmpty()
                ? null
                : new IdRange(identical.ids().get(0), identical.ids().get(0));
    }

    /** A slow class that ran about as many extra times as there were duplicates. */
    @Nullable
    String slowClass(double duplicates) {
        Map<String, Double> extras = new TreeMap<>();
        recent.last(SECONDS)
                .forEach(ledger -> ledger.comparison()
                        .extraByClass(load -> load.meanTime().compareTo(SLOW_REBUILD) >= 0 ? load.count() : 0)
                        .forEach((name, extra) -> extras.merge(name, Math.max(0, extra), Double::sum)));
        return extras.entrySet().stream()
                .filter(extra -> extra.getValue() >= Math.max(4, 0.6 * duplicates))
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(null);
    }

    @Nullable
    Carrier carrier() {
        IdenticalStatements identical = identical();
        String fingerprint = identical == null ? slowClass(duplicates()) : identical.fingerprint();
        Carrier carrier =
                fingerprint == null ? Carrier.byExtra(recent.now(), ClassLoad::busy) : new Carrier(fingerprint, null);
        return carrier == null ? null : new Carrier(carrier.fingerprint(), rebuildTime(carrier.fingerprint()));
    }

    /** The class may also serve quick lookups of other keys, so its extra time goes to the stampede's statements alone. */
    private @Nullable Duration rebuildTime(String fingerprint) {
        double finished = recent.sum(
                SECONDS,
                ledger -> ledger.second()
                        .classes()
                        .getOrDefault(fingerprint, ClassLoad.NONE)
                        .count());
        double seconds = recent.sum(
                SECONDS,
                ledger -> ledger.comparison().extraByClass(ClassLoad::busy).getOrDefault(fingerprint, 0.0));
        boolean underWay = recent.second().get(Figure.THREADS) >= 0.3 * duplicates();
        return underWay || finished < 0.5 * duplicates() || seconds <= 0
                ? null
                : Seconds.toDuration(seconds / (duplicates() + 1));
    }

    /** Whether its rebuild is a far slower query than the one that refills the other keys. */
    boolean hasClassOfItsOwn() {
        String slow = slowClass(Math.max(onTopKey(), 25));
        Carrier refiller =
                Carrier.byExtra(recent.now(), load -> load.meanTime().compareTo(SLOW_REBUILD) < 0 ? load.count() : 0);
        if (slow == null || refiller == null || refiller.meanTime() == null) {
            return false;
        }
        Duration slowTime =
                recent.second().classes().getOrDefault(slow, ClassLoad.NONE).meanTime();
        return slowTime.compareTo(refiller.meanTime().multipliedBy(5)) >= 0
                && onTopKey() >= (recent.second().coverage() < 0.8 ? 5 : 15);
    }

    /** Whether the worst key was stampeded before, rebuilt, and has vanished again. */
    boolean repeats() {
        String worst = sampled(SECONDS)
                .max(Comparator.comparingLong(KeyActivity::duplicates))
                .map(KeyActivity::key)
                .orElse("");
        return recent.ledgers().stream()
                .skip(SECONDS)
                .flatMap(ledger -> ledger.second().notableKeys().stream())
                .anyMatch(key -> key.key().equals(worst) && key.duplicates() >= 10);
    }

    Cause cause() {
        Set<KeyActivity> keys = keys().keySet();
        if (keys.stream().anyMatch(KeyActivity::deleted)) {
            return Cause.DELETED;
        }
        int lead = SECONDS + 1;
        boolean anyDeleted = recent.sum(lead, ledger -> ledger.second().get(Figure.DELETES)) > 0;
        boolean anyExpired = recent.sum(lead, ledger -> ledger.second().get(Figure.EXPIRED)) > 0;
        boolean deleteWouldShow =
                !keys.isEmpty() && recent.sum(lead, ledger -> ledger.second().coverage()) >= 0.8 * lead;
        if (anyExpired && (deleteWouldShow || (!anyDeleted && recent.second().has(Figure.DELETES)))) {
            return Cause.EXPIRED;
        }
        boolean deletesAreRare = recent.now().normal().known()
                && recent.ledgers().stream()
                        .skip(lead)
                        .allMatch(ledger -> ledger.second().get(Figure.DELETES) == 0);
        return anyDeleted && (!anyExpired || deletesAreRare) ? Cause.DELETED : Cause.UNKNOWN;
    }

    private double onTop(int keys) {
        double sampled = sampled(SECONDS)
                .collect(Collectors.groupingBy(KeyActivity::key, Collectors.summingLong(KeyActivity::duplicates)))
                .values()
                .stream()
                .sorted(Comparator.reverseOrder())
                .limit(keys)
                .mapToLong(Long::longValue)
                .sum();
        IdenticalStatements identical = identical();
        return Math.max(sampled, identical == null ? 0 : identical.count() - 1);
    }

    private Stream<KeyActivity> sampled(int seconds) {
        return recent.last(seconds).flatMap(ledger -> ledger.second().notableKeys().stream());
    }
}
