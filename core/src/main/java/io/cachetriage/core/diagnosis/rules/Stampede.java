package io.cachetriage.core.diagnosis.rules;

import io.cachetriage.core.diagnosis.ledger.Comparison;
import io.cachetriage.core.diagnosis.ledger.Ledger;
import io.cachetriage.core.diagnosis.metrics.Figure;
import io.cachetriage.core.diagnosis.metrics.Metric;
import io.cachetriage.core.diagnosis.metrics.Thresholds;
import io.cachetriage.core.model.observation.ChangedKey;
import io.cachetriage.core.model.observation.IdenticalStatements;
import io.cachetriage.core.model.observation.KeyActivity;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One key that many callers rebuilt in the last two ticks, as a stampede may straddle one.
 *
 * @param key null where only counters or statements show it
 * @param duplicates the callers beside the first
 * @param seen whether their stores were seen. A store-if-absent leaves no trace, and a long rebuild has stored nothing yet
 * @param change what tracking showed of the key
 */
record Stampede(
        @Nullable String key,
        String cache,
        double duplicates,
        boolean seen,
        @Nullable ChangedKey change) {
    static final int TICKS = 2;
    /** The misses and queries come a rebuild's length before the stores. */
    static final int LEAD_TICKS = TICKS + 1;

    /** Those whose stores tracking or MONITOR showed, beyond what their caches usually have. */
    static List<Stampede> seen(RecentLedgers recent, Thresholds thresholds) {
        Ledger both = recent.over(TICKS);
        Map<String, Stampede> byKey = new TreeMap<>();
        Map<String, Double> repeats = new TreeMap<>();
        Map<String, Double> sampled = new TreeMap<>();
        recent.last(TICKS).map(Ledger::tick).forEach(tick -> {
            tick.changedKeys()
                    .forEach(key -> byKey.put(
                            key.key(),
                            new Stampede(
                                    key.key(),
                                    key.pattern(),
                                    repeats.merge(key.key(), (double) key.repeats(), Double::sum),
                                    true,
                                    latestChange(key.key(), recent))));
        });
        recent.last(TICKS)
                .flatMap(ledger -> ledger.tick().sampledKeys().stream())
                .forEach(key -> {
                    double duplicates = sampled.merge(key.key(), (double) key.duplicates(), Double::sum);
                    if (duplicates > repeats.getOrDefault(key.key(), 0.0)) {
                        byKey.put(
                                key.key(),
                                new Stampede(
                                        key.key(), key.pattern(), duplicates, true, latestChange(key.key(), recent)));
                    }
                });
        Set<String> present = Stream.concat(
                        recent.tick().changedKeys().stream()
                                .filter(key -> key.repeats() > 0)
                                .map(ChangedKey::key),
                        recent.tick().sampledKeys().stream()
                                .filter(key -> key.duplicates() > 0)
                                .map(KeyActivity::key))
                .collect(Collectors.toSet());
        return byKey.values().stream()
                .filter(one -> one.duplicates + 1 >= Thresholds.STAMPEDE_CALLERS
                        && present.contains(one.key)
                        && one.isUnusual(both, thresholds)
                        && (sampled.getOrDefault(one.key, 0.0) >= Thresholds.STAMPEDE_CALLERS
                                || one.isNoTurnover(both)))
                .toList();
    }

    /** The key behind so many rebuilds that no store shows: one that is read often and was just lost, or that the statements name. */
    static Stampede unseen(double duplicates, RecentLedgers recent) {
        Optional<Pattern> id = Optional.ofNullable(identical(recent))
                .filter(statements -> !statements.ids().isEmpty())
                .map(statements ->
                        Pattern.compile("(?<![0-9])" + statements.ids().get(0) + "(?![0-9])"));
        Predicate<String> named =
                key -> id.filter(pattern -> pattern.matcher(key).find()).isPresent();
        return recent.last(LEAD_TICKS)
                .flatMap(ledger -> ledger.tick().changedKeys().stream())
                .filter(key -> key.usualReads() > 0 && (key.gone() || key.rebuildMillis() != null) && !isEndless(key))
                .max(Comparator.comparing((ChangedKey key) -> named.test(key.key()))
                        .thenComparingDouble(key -> (double) key.usualReads()
                                * Objects.requireNonNullElse(key.rebuildMillis(), key.ageMillis())))
                .map(key -> new Stampede(key.key(), key.pattern(), duplicates, false, key))
                .or(() -> recent.last(Thresholds.LOOK_BACK_TICKS)
                        .flatMap(ledger -> ledger.tick().sampledKeys().stream())
                        .filter(key -> key.duplicates() > 1 || named.test(key.key()))
                        .max(Comparator.comparingLong(KeyActivity::duplicates).thenComparingLong(KeyActivity::reads))
                        .map(key -> new Stampede(key.key(), key.pattern(), duplicates, false, null)))
                .orElse(new Stampede(null, Metric.SERVER, duplicates, false, null));
    }

    /** The largest group of identical statements in the last two ticks, if it is large enough to be a stampede's. */
    static @Nullable IdenticalStatements identical(RecentLedgers recent) {
        return recent.last(TICKS)
                .flatMap(ledger -> ledger.tick().identical().stream())
                .filter(group -> group.count() >= Thresholds.STAMPEDE_CALLERS)
                .max(Comparator.comparingInt(IdenticalStatements::count))
                .orElse(null);
    }

    /** How long ago its key went; 0 if that was not seen. */
    long ageMillis() {
        return change == null ? 0 : change.ageMillis();
    }

    /** From the loss to the first store, as the application lived it. */
    Optional<Double> rebuildSeconds(RecentLedgers recent) {
        return Optional.ofNullable(change)
                .map(ChangedKey::rebuildMillis)
                .map(millis -> millis / 1e3)
                .or(() -> sampled(recent, TICKS)
                        .map(KeyActivity::rebuildSeconds)
                        .filter(Objects::nonNull)
                        .findFirst());
    }

    /** Whether MONITOR or the server's counters show its stores as overwrites, which a key that keeps expiring has none of. */
    boolean overwrote(RecentLedgers recent) {
        return sampled(recent, TICKS).anyMatch(one -> one.duplicates() > 1)
                || recent.over(TICKS).comparison().excess(Figure.OVERWRITES).value() * TICKS
                        >= Thresholds.MOST * duplicates;
    }

    /** Whether the key was stampeded before, was rebuilt, and has vanished again. */
    boolean isRepeated(RecentLedgers recent) {
        boolean quietBetween = change == null || change.ageMillis() < LEAD_TICKS * 1000L;
        Stream<Ledger> earlier = recent.last(Thresholds.LOOK_BACK_TICKS).skip(Math.max(TICKS, 1 + ageMillis() / 1000));
        return quietBetween
                && earlier.map(Ledger::tick)
                        .anyMatch(tick -> Stream.concat(
                                        tick.changedKeys().stream()
                                                .filter(one -> one.key().equals(key))
                                                .map(ChangedKey::repeats),
                                        tick.sampledKeys().stream()
                                                .filter(one -> one.key().equals(key))
                                                .map(KeyActivity::duplicates))
                                .anyMatch(count -> count >= Thresholds.FEWEST_SAMPLES));
    }

    /** The key's deadline tells an expiry from the rest, and the server's counters say what else can have happened. */
    Cause cause(RecentLedgers recent) {
        if (sampled(recent, LEAD_TICKS).anyMatch(KeyActivity::deleted)) {
            return Cause.DELETED;
        }
        ChangedKey.Timing timing = change == null ? ChangedKey.Timing.UNKNOWN : change.began();
        if (timing == ChangedKey.Timing.AT_DEADLINE) {
            return Cause.EXPIRED;
        }
        int newest = change == null ? 0 : (int) Math.max(0, (ageMillis() - 100) / 1000);
        int oldest = change == null ? LEAD_TICKS : (int) ((ageMillis() + 100) / 1000) + 1;
        List<Ledger> then = recent.last(oldest).skip(newest).toList();
        Map<Figure, Cause> possible = new EnumMap<>(
                Map.of(Figure.EXPIRED, Cause.EXPIRED, Figure.DELETES, Cause.DELETED, Figure.EVICTED, Cause.EVICTED));
        possible.keySet()
                .removeIf(figure -> then.stream()
                        .allMatch(ledger ->
                                ledger.tick().has(figure) && ledger.tick().get(figure) == 0));
        if (possible.size() > 1 && timing == ChangedKey.Timing.BEFORE_DEADLINE) {
            possible.remove(Figure.EXPIRED);
        }
        if (key != null
                && then.stream()
                        .allMatch(ledger -> ledger.tick().coverage(Figure.CACHE_READS) >= Thresholds.HABIT_SHARE)) {
            // So dense a sample would have shown a delete.
            possible.remove(Figure.DELETES);
        }
        if (possible.size() > 1
                && then.stream()
                        .noneMatch(ledger ->
                                ledger.comparison().excess(Figure.EVICTED).noticeable())) {
            // The usual evictions of a full Redis take keys that nobody reads.
            possible.remove(Figure.EVICTED);
        }
        if (possible.size() > 1
                && possible.containsKey(Figure.DELETES)
                && recent.normal().mean(Figure.DELETES) == 0) {
            return Cause.DELETED;
        }
        return possible.size() == 1 ? possible.values().iterator().next() : Cause.UNKNOWN;
    }

    private Stream<KeyActivity> sampled(RecentLedgers recent, int ticks) {
        return recent.last(ticks)
                .flatMap(ledger -> ledger.tick().sampledKeys().stream())
                .filter(one -> one.key().equals(key));
    }

    /** A counter changes all the time, and so do the keys of some caches. */
    private boolean isUnusual(Ledger both, Thresholds thresholds) {
        Comparison comparison = both.comparison();
        return (change == null || !isEndless(change))
                && both.entry(cache)
                        .filter(entry -> both.isRead(entry)
                                || comparison.now().seconds(Figure.CACHE_READS) * duplicates
                                        < Thresholds.FEWEST_SAMPLES / 2)
                        .filter(entry -> thresholds.beyondNoise(entry.duplicates())
                                || thresholds.beyondNoise(comparison.excess(Figure.CACHE_DUPLICATES.of(cache))))
                        .isPresent();
    }

    /**
     * A key with a tiny TTL changes as often. But its stores overwrite nothing, and they are more than the callers that one
     * rebuild can have held up.
     */
    private boolean isNoTurnover(Ledger both) {
        Comparison comparison = both.comparison();
        Long rebuild = change == null ? null : change.rebuildMillis();
        double callers = change == null || rebuild == null || rebuild < Thresholds.SLOW_SECONDS * 1000 / 2
                ? 0
                : (double) (change.usualReads() * rebuild) / 1e3;
        return (callers == 0 || duplicates <= Thresholds.DRIFT * (callers + 1))
                && (!comparison.has(Figure.OVERWRITES)
                        || comparison.excess(Figure.OVERWRITES).atMost() * comparison.ticks()
                                >= Thresholds.MOST * duplicates);
    }

    private static boolean isEndless(ChangedKey key) {
        return key.ageMillis() > Thresholds.ANCHOR_TICKS * 1000L;
    }

    private static @Nullable ChangedKey latestChange(String key, RecentLedgers recent) {
        return recent.tick().changedKeys().stream()
                .filter(one -> one.key().equals(key))
                .findFirst()
                .orElse(null);
    }
}
