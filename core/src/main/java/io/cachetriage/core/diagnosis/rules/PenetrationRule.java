package io.cachetriage.core.diagnosis.rules;

import io.cachetriage.core.diagnosis.baseline.QueryLink;
import io.cachetriage.core.diagnosis.ledger.CacheEntry;
import io.cachetriage.core.diagnosis.ledger.Comparison;
import io.cachetriage.core.diagnosis.ledger.DatabaseCost;
import io.cachetriage.core.diagnosis.ledger.ExtraQueries;
import io.cachetriage.core.diagnosis.ledger.Ledger;
import io.cachetriage.core.diagnosis.metrics.Estimate;
import io.cachetriage.core.diagnosis.metrics.Figure;
import io.cachetriage.core.diagnosis.metrics.Metric;
import io.cachetriage.core.diagnosis.metrics.Thresholds;
import io.cachetriage.core.diagnosis.metrics.TickMetrics;
import io.cachetriage.core.diagnosis.metrics.Window;
import io.cachetriage.core.model.observation.FamilyRole;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Penetration: a cache is asked for keys that come to nothing, and the database runs their queries. Empty results show that
 * best, class by class. Where they cannot, as with an aggregate, the count of queries must match for longer.
 */
public final class PenetrationRule implements Rule {

    @Override
    public Kind kind() {
        return Kind.PENETRATION;
    }

    @Override
    public RuleResult evaluate(RecentLedgers recent) {
        TickMetrics tick = recent.tick();
        // A Redis that refuses stores leaves every miss unfilled.
        if (tick.redis() == null
                || tick.get(Figure.OUT_OF_MEMORY_ERRORS) > 0
                || (!tick.databaseSeen()
                        && !recent.over(Thresholds.LOOK_BACK_TICKS)
                                .comparison()
                                .now()
                                .has(Figure.CACHE_READS))) {
            return RuleResult.CANNOT_TELL;
        }
        Thresholds thresholds = recent.thresholds(kind());
        double newest = recent.newest().emptyResults(0).queries().value();
        int emptyTicks = recent.streak(ledger -> (ledger.emptyResults(0).matters(thresholds.eased())
                        || thresholds.beyondNoise(ledger.server().unfilled()))
                && ledger.emptyResults(0).queries().value() > Thresholds.NEGLIGIBLE * newest);
        if (emptyTicks > 0) {
            RuleResult result = byEmptyResults(recent, emptyTicks, thresholds);
            if (result.state() != RuleResult.State.CLEAR) {
                return result;
            }
        }
        int ticks = recent.streak(ledger -> ledger.server().unfilled().noticeable()
                || ledger.entries().stream().anyMatch(entry -> lookups(entry).noticeable()));
        return ticks == 0 ? RuleResult.CLEAR : byKeys(recent, ticks, thresholds);
    }

    private RuleResult byEmptyResults(RecentLedgers recent, int ticks, Thresholds thresholds) {
        Ledger ledger = recent.over(ticks);
        DatabaseCost empty = ledger.emptyResults(ledger.extraValues());
        Map<String, Double> caches =
                empty.matters(thresholds) ? withFailedLookups(ledger, empty, thresholds) : Map.of();
        if (caches.isEmpty()) {
            empty = ledger.emptyResults(0);
            caches = empty.matters(thresholds) ? storingEmptyResults(ledger, empty, recent, thresholds) : Map.of();
        }
        if (caches.isEmpty()) {
            // The first tick's sample is thin, and a denser one follows.
            return ticks <= Thresholds.UNSUPPORTED_TICKS + 1 && empty.matters(thresholds)
                    ? RuleResult.PENDING
                    : RuleResult.CLEAR;
        }
        Map<String, Double> weights = new TreeMap<>(caches);
        Map<String, DatabaseCost> costs = ledger.costs(caches, ExtraQueries::empty);
        if (!costs.isEmpty()) {
            weights.replaceAll((cache, lookups) ->
                    costs.getOrDefault(cache, DatabaseCost.NONE).queries().value());
        }
        return result(recent, ticks, caches, weights, empty, true);
    }

    /** A deny list's misses grow with an attack too, so families that serve nothing count only for want of others. */
    private static Map<String, Double> withFailedLookups(Ledger ledger, DatabaseCost empty, Thresholds thresholds) {
        double queries = empty.queries().value();
        // A thin sample is enough to name the cache where Redis's counters show the lookups.
        boolean counted = thresholds.beyondNoise(ledger.server().unfilled());
        Map<String, Double> served = new TreeMap<>();
        Map<String, Double> others = new TreeMap<>();
        for (CacheEntry entry : ledger.entries()) {
            Estimate lookups = lookups(entry);
            if ((lookups.exceeds(thresholds.deviations() - 1)
                            || (counted
                                    && ledger.serves(entry.cache())
                                    && lookups.value() >= Thresholds.MOST * queries))
                    && lookups.value() >= Thresholds.NEGLIGIBLE * queries) {
                (entry.metrics().isServer() || ledger.serves(entry.cache()) ? served : others)
                        .put(entry.cache(), lookups.value());
            }
        }
        // Markers under keys of their own make a family that rises with the real one.
        Predicate<String> unfilled = cache -> ledger.entry(cache)
                .filter(entry -> entry.unfilled().value() >= Thresholds.MOST * Thresholds.MOST * queries)
                .isPresent();
        if (served.keySet().stream().anyMatch(unfilled)) {
            served.keySet().removeIf(unfilled.negate());
        }
        ExtraQueries dominant = empty.dominant();
        if (!served.isEmpty() || dominant == null) {
            return served;
        }
        if (!others.isEmpty() && (dominant.known() || ledger.mostlyEmpty(empty))) {
            // Of those, one that was always looked up in vain merely sees more requests.
            others.replaceAll((cache, lookups) -> lookups
                    * Math.pow(
                            lookups
                                    / Math.max(
                                            lookups, ledger.comparison().now().mean(Figure.CACHE_UNFILLED.of(cache))),
                            2));
            return others;
        }
        // Where no sample could show the lookups, the class's link names the cache.
        Comparison comparison = ledger.comparison();
        QueryLink link = comparison.normal().links().get(dominant.name());
        String linked = link == null ? Metric.SERVER : link.cache();
        boolean unsampled = comparison.now().seconds(Figure.CACHE_READS) * queries < Thresholds.FEWEST_SAMPLES / 2;
        boolean inHash = comparison.now().role(linked) == FamilyRole.HASH_CACHE;
        Estimate lookups = inHash
                ? comparison.excess(Figure.READS.ofServer(), 1)
                : ledger.server().unfilled();
        return (inHash || unsampled)
                        && thresholds.beyondNoise(lookups)
                        && lookups.value() >= Thresholds.NEGLIGIBLE * queries
                        && (!comparison.has(Figure.CACHE_READS) || comparison.ticks() >= Thresholds.UNSUPPORTED_TICKS)
                ? Map.of(linked, inHash ? queries : lookups.value())
                : Map.of();
    }

    /** Where a library caches empty results like any others, an attack is all stores, and only its queries tell it from refills. */
    private static Map<String, Double> storingEmptyResults(
            Ledger ledger, DatabaseCost empty, RecentLedgers recent, Thresholds thresholds) {
        double queries = empty.queries().value();

        ExtraQueries dominant = empty.dominant();
        boolean surprising = dominant != null && dominant.known();
        Map<String, Double> caches = new TreeMap<>();
        if (!surprising && !ledger.mostlyEmpty(empty)) {
            return caches;
        }
        Estimate misses = ledger.comparison().excessForTraffic(Figure.MISSES.ofServer());
        for (CacheEntry entry : ledger.entries()) {
            Estimate stores = entry.stores();
            if (thresholds.beyondNoise(stores)
                    && stores.value() >= Thresholds.NEGLIGIBLE * queries
                    && queries >= (surprising ? Thresholds.NEGLIGIBLE : Thresholds.MOST) * stores.value()
                    && (entry.role() == FamilyRole.HASH_CACHE || misses.atMost() >= Thresholds.MOST * stores.value())
                    && ledger.isRead(entry)
                    && (!KeyLoss.of(entry.cache(), recent).shrank()
                            || (surprising && queries >= Thresholds.MOST * stores.value()))) {
                caches.put(entry.cache(), Math.min(stores.value(), queries));
            }
        }
        return caches;
    }

    private RuleResult byKeys(RecentLedgers recent, int ticks, Thresholds thresholds) {
        Ledger ledger = recent.over(ticks);
        Comparison comparison = ledger.comparison();
        Map<String, Double> caches = new TreeMap<>();
        for (CacheEntry entry : comparison.has(Figure.CACHE_READS) ? ledger.entries() : List.of(ledger.server())) {
            // Keys that wait for their refill look absent too.
            Estimate lookups = KeyLoss.of(entry.cache(), recent).isBulk() && comparison.has(Figure.EMPTY)
                    ? Estimate.ZERO
                    : KeyLoss.of(entry.cache(), recent).isBulk() || recent.isActive(Kind.AVALANCHE)
                            ? entry.markers()
                            : comparison.has(Figure.EMPTY) ? entry.unfilled() : lookups(entry);
            boolean queued = ledger.strained() && entry.stores().noticeable() && comparison.has(Figure.EMPTY);
            boolean served = entry.metrics().isServer() ? !comparison.has(Figure.EMPTY) : ledger.serves(entry.cache());
            if (served
                    && !queued
                    && thresholds.beyondNoise(lookups)
                    && lookups.value() >= Thresholds.HIT_RATE_DROP * entry.reads()) {
                caches.put(entry.cache(), lookups.value());
            }
        }
        double refills = ledger.extraValues();
        Map<String, DatabaseCost> costs =
                ledger.costs(caches, extra -> extra.count().minus(new Estimate(refills, 0)));
        // With as many new writes, the queries are more likely those of other pages.
        caches.entrySet()
                .removeIf(cache -> costs.getOrDefault(cache.getKey(), DatabaseCost.NONE)
                                .queries()
                                .value()
                        < Thresholds.MOST * cache.getValue());
        DatabaseCost cost = caches.keySet().stream()
                .map(cache -> costs.getOrDefault(cache, DatabaseCost.NONE))
                .reduce(DatabaseCost.NONE, DatabaseCost::plus);
        boolean excused = ledger.missesOfEdits() > 0
                || recent.stalledLately()
                || (!recent.isOpen(kind()) && recent.isActive(Kind.DATABASE, Kind.REDIS));
        return !cost.matters(thresholds) || excused
                ? RuleResult.CLEAR
                : result(recent, ticks, caches, caches, cost, false);
    }

    private RuleResult result(
            RecentLedgers recent,
            int ticks,
            Map<String, Double> lookups,
            Map<String, Double> weights,
            DatabaseCost cost,
            boolean emptySeen) {
        Ledger ledger = recent.over(ticks);
        Window window = ledger.comparison().now();
        String first = Collections.max(weights.entrySet(), Map.Entry.comparingByValue())
                .getKey();
        if (window.role(first) == FamilyRole.ALERTS_OFF) {
            return RuleResult.CLEAR;
        }
        IdHabit habit = IdHabit.of(window, first, cost.classes().keySet());
        Map<String, Double> keys = new TreeMap<>();
        if (habit.cause() == Cause.REPEATED_IDS) {
            window.ticks().stream()
                    .flatMap(tick -> tick.sampledKeys().stream())
                    .filter(key -> key.absent() && key.pattern().equals(first))
                    .forEach(key -> keys.merge(key.key(), (double) key.misses(), Double::sum));
        }
        DatabaseCost present = emptySeen ? recent.newest().emptyResults(0) : cost;
        return RuleResult.firingAfter(
                recent.ticksNeeded(kind(), emptySeen),
                new Finding(
                        kind(),
                        habit.cause(),
                        ticks,
                        Math.min(
                                lookups.getOrDefault(first, 0.0),
                                present.queries().value() / Thresholds.MOST),
                        present,
                        ledger.seesDatabase() && (emptySeen || ledger.seesKeys()),
                        true,
                        Suspects.ofCaches(weights, List.of(), cost, ledger).withKeys(keys, habit.range())));
    }

    /** A marker under a key of its own leaves the looked-up key unfilled too, but that key is of another family. */
    private static Estimate lookups(CacheEntry entry) {
        return entry.markers().noticeable() && !entry.unfilled().noticeable()
                ? entry.markers()
                : entry.unfilled().plus(entry.markers().noticeable() ? entry.markers() : Estimate.ZERO);
    }
}
