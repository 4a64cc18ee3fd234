package io.cachetriage.core.diagnosis.rules;

import io.cachetriage.core.diagnosis.ledger.CacheEntry;
import io.cachetriage.core.diagnosis.ledger.Comparison;
import io.cachetriage.core.diagnosis.ledger.DatabaseCost;
import io.cachetriage.core.diagnosis.ledger.ExtraQueries;
import io.cachetriage.core.diagnosis.ledger.Ledger;
import io.cachetriage.core.diagnosis.metrics.Estimate;
import io.cachetriage.core.diagnosis.metrics.Figure;
import io.cachetriage.core.diagnosis.metrics.Metric;
import io.cachetriage.core.diagnosis.metrics.RedisMetrics;
import io.cachetriage.core.diagnosis.metrics.Thresholds;
import io.cachetriage.core.diagnosis.metrics.TickMetrics;
import io.cachetriage.core.model.observation.FamilyRole;
import io.cachetriage.core.model.observation.Lifetime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Avalanche by refills: caches store far more real values than their own reads explain, after misses, and the database does
 * the work. Those that lost keys in bulk are the culprits, and the others that refill beside them are victims.
 */
public final class RefillRule implements Rule {

    /**
     * One cache that refills.
     *
     * @param origin whether a bulk loss or a change of prefix set it off
     * @param plain whether it was seen without its keys
     */
    private record Refilling(
            CacheEntry entry,
            Ledger ledger,
            int ticks,
            double rate,
            DatabaseCost cost,
            Cause cause,
            boolean origin,
            boolean plain) {}

    @Override
    public Kind kind() {
        return Kind.AVALANCHE;
    }

    @Override
    public RuleResult evaluate(RecentLedgers recent) {
        if (recent.tick().redis() == null) {
            return RuleResult.CANNOT_TELL;
        }
        Ledger newest = recent.newest();
        // Between thin samples only the server's counters show that the refills go on.
        Ledger named = newest.tracked() ? newest : recent.over(recent.streak(ledger -> rises(Metric.SERVER, ledger)));
        List<Refilling> all = new ArrayList<>();
        for (CacheEntry entry : named.entries()) {
            int ticks = recent.streak(ledger -> rises(entry.cache(), ledger));
            if (ticks > 0) {
                // A few refills a second come in lumps, so all of them since a loss are taken together.
                ticks = Math.max(
                        ticks, Math.min(KeyLoss.of(entry.cache(), recent).ticks(), Thresholds.UNSUPPORTED_TICKS));
                refilling(entry.cache(), ticks, recent).ifPresent(all::add);
            }
        }
        if (all.isEmpty() && !newest.tracked() && named.seesKeys()) {
            // A loss that is spread over many caches may be too thin for any one's samples.
            int ticks = recent.streak(ledger -> rises(Metric.SERVER, ledger));
            refilling(Metric.SERVER, ticks, recent)
                    .filter(server -> ticks > 1 && server.origin())
                    .ifPresent(all::add);
        }
        Map<Cause, List<Refilling>> origins = all.stream()
                .filter(Refilling::origin)
                .collect(Collectors.groupingBy(Refilling::cause, TreeMap::new, Collectors.toList()));
        if (origins.isEmpty()) {
            boolean excused = all.isEmpty()
                    || areOfEdits(all, recent)
                    || (!recent.isOpen(kind())
                            && (recent.stalledLately() || recent.isActive(Kind.BREAKDOWN, Kind.REDIS, Kind.DATABASE)));
            return excused ? RuleResult.CLEAR : judge(all, List.of(), recent);
        }
        return byOrigin(origins.values(), all, recent);
    }

    /** The costliest origin gets the victims, and so do origins too small to be incidents of their own. */
    private RuleResult byOrigin(Collection<List<Refilling>> origins, List<Refilling> all, RecentLedgers recent) {
        Thresholds thresholds = recent.thresholds();
        List<List<Refilling>> sorted = origins.stream()
                .sorted(Comparator.comparingDouble(group -> -cost(group).weight(thresholds)))
                .toList();
        List<Refilling> victims = new ArrayList<>(all);
        victims.removeAll(sorted.get(0));
        RuleResult others = RuleResult.CLEAR;
        for (List<Refilling> group : sorted.subList(1, sorted.size())) {
            if (cost(group).matters(thresholds) && group.get(0).cause() != Cause.UNKNOWN) {
                victims.removeAll(group);
                others = others.and(judge(group, List.of(), recent));
            }
        }
        return judge(sorted.get(0), victims, recent).and(others);
    }

    private RuleResult judge(List<Refilling> culprits, List<Refilling> victims, RecentLedgers recent) {
        Thresholds thresholds = recent.thresholds(kind());
        List<Refilling> all = Stream.concat(culprits.stream(), victims.stream()).toList();
        DatabaseCost cost = cost(all);
        List<Refilling> alerting = culprits.stream()
                .filter(cache -> cache.entry().role() != FamilyRole.ALERTS_OFF)
                .toList();
        if (!cost.matters(thresholds) || alerting.isEmpty()) {
            return RuleResult.CLEAR;
        }
        Map<String, Double> weights = new TreeMap<>();
        alerting.forEach(cache -> weights.put(
                cache.entry().cache(),
                Math.max(
                        Double.MIN_NORMAL,
                        thresholds.weigh(
                                cache.cost().queries().value(), cache.cost().threads()))));
        Refilling first = Collections.max(
                alerting,
                Comparator.comparing(cache -> weights.getOrDefault(cache.entry().cache(), 0.0)));
        Ledger ledger = first.ledger();
        if (first.entry().metrics().isServer()) {
            ledger.entries()
                    .forEach(entry -> weights.put(entry.cache(), entry.stores().value()));
        }
        // Null markers are new keys too. Empty results, the stored values or a loss of keys must tell them apart.
        boolean notMarkers =
                ledger.comparison().has(Figure.EMPTY) || ledger.seesKeys() || first.cause() != Cause.UNKNOWN;
        // Without samples, a cache that is merely read more looks the same as one that misses more.
        boolean notTraffic = first.origin() || ledger.comparison().has(Figure.CACHE_READS) || !ledger.seesKeys();
        Finding finding = new Finding(
                kind(),
                first.cause(),
                alerting.stream().mapToInt(Refilling::ticks).max().orElse(1),
                all.stream().mapToDouble(cache -> present(cache, recent)).sum(),
                cost,
                ledger.seesDatabase() && notMarkers && notTraffic,
                first.origin(),
                Suspects.ofCaches(
                        weights,
                        victims.stream().map(cache -> cache.entry().cache()).toList(),
                        first.cost(),
                        ledger));
        // At high rates a cache is full again within two ticks.
        boolean atOnce = first.plain() && cost.weight(thresholds) >= Thresholds.DRIFT;
        return RuleResult.firingAfter(atOnce ? 1 : recent.ticksNeeded(kind(), first.origin()), finding);
    }

    private Optional<Refilling> refilling(String cache, int ticks, RecentLedgers recent) {
        Ledger ledger = recent.over(ticks);
        CacheEntry entry = ledger.entry(cache).orElse(null);
        if (entry == null || !ledger.isRead(entry)) {
            return Optional.empty();
        }
        Map<String, Double> stores = new TreeMap<>();
        (entry.metrics().isServer() ? List.of(entry) : ledger.entries())
                .stream()
                        .filter(other -> ledger.values(other, other.stores()).noticeable() && ledger.isRead(other))
                        .forEach(other -> stores.put(
                                other.cache(),
                                ledger.values(other, other.stores()).value()));
        DatabaseCost cost = ledger.costs(stores, ExtraQueries::distinct).getOrDefault(cache, DatabaseCost.NONE);
        KeyLoss loss = KeyLoss.of(cache, recent);
        boolean keyChange = !loss.emptied() && KeyChangeCheck.replacesAnother(entry, cost, ledger);
        Estimate refills = ledger.values(entry, loss.shrank() || keyChange ? entry.stores() : entry.refills());
        boolean origin = keyChange || loss.explains(refills.value() * ticks);
        double expected = entry.usualStores()
                + entry.stores().value()
                - (loss.shrank() || keyChange ? entry.stores() : entry.refills()).value();
        // An application that waits for the database reads less, so its hit rate falls further than its misses rise.
        double slowdown = ledger.strained()
                ? Math.max(
                        Thresholds.MOST * Thresholds.MOST,
                        Math.min(1, ledger.comparison().traffic()))
                : 1;
        double least = origin
                ? Thresholds.MOST * Thresholds.MOST * expected
                : Math.max(slowdown * expected, Thresholds.HIT_RATE_DROP * entry.reads())
                        * (recent.isOpen(kind()) ? Thresholds.MOST : 1);
        // A loss that takes a sliver of a cache's hits is no avalanche, unless it is costly.
        boolean sliver = refills.value() < Thresholds.MOST * Thresholds.HIT_RATE_DROP * entry.reads()
                && cost.weight(recent.thresholds(kind())) < Thresholds.DRIFT
                && !loss.emptied();
        boolean underAttack = !origin
                && recent.isActive(Kind.PENETRATION)
                && ledger.emptyResults(0).queries().value() >= Thresholds.MOST * refills.value();
        if (!recent.thresholds(kind()).beyondNoise(refills)
                || refills.value() < least
                || sliver
                || underAttack
                || !missed(entry, refills, origin && !keyChange, ledger)) {
            return Optional.empty();
        }
        Cause cause = keyChange ? Cause.KEY_CHANGE : loss.causeOf(refills.value() * ticks);
        if (!recent.normal().seen() && (cause == Cause.UNKNOWN || !origin)) {
            cause = causeBeforeTheWatch(ledger.tick());
        }
        // A culprit stays one after its loss has passed out of sight.
        Optional<Cause> earlier = recent.causeOfOpenAvalanche(cache).filter(known -> known != Cause.UNKNOWN);
        return Optional.of(new Refilling(
                entry,
                ledger,
                ticks,
                refills.value(),
                cost,
                earlier.orElse(cause),
                origin || earlier.isPresent(),
                loss.shrank()));
    }

    /** A job that refreshes entries stores them without a miss. After a bulk loss, only proof of that counts. */
    private static boolean missed(CacheEntry entry, Estimate refills, boolean origin, Ledger ledger) {
        Comparison comparison = ledger.comparison();
        double most = Thresholds.MOST * refills.value();
        Metric sampled = Figure.CACHE_MISSES.of(entry.cache());
        boolean bySample = !entry.metrics().isServer() && comparison.has(Figure.CACHE_MISSES);
        if (bySample
                && comparison.now().estimate(sampled).atMost() < Thresholds.MOST * most
                && comparison.now().seconds(Figure.CACHE_MISSES) * refills.value() >= Thresholds.FEWEST_SAMPLES) {
            return false;
        }
        Estimate misses = entry.role() == FamilyRole.HASH_CACHE
                ? comparison.excess(sampled)
                : comparison.excessForTraffic(Figure.MISSES.ofServer());
        return origin ? entry.role() == FamilyRole.HASH_CACHE || misses.atMost() >= most : misses.noticed() >= most;
    }

    /** They follow a few deletes at a time, or writes to the database by some seconds, and it does not suffer from them. */
    private static boolean areOfEdits(List<Refilling> all, RecentLedgers recent) {
        Ledger ledger = all.get(0).ledger();
        double excused = Math.max(
                ledger.missesOfEdits(), recent.over(Thresholds.LOOK_BACK_TICKS).missesOfEdits());
        return !ledger.suffers()
                && all.stream()
                                .filter(cache -> cache.cause() != Cause.INVALIDATED)
                                .mapToDouble(Refilling::rate)
                                .sum()
                        <= excused;
    }

    private static boolean rises(String cache, Ledger ledger) {
        return (!ledger.tracked() && ledger.server().stores().noticeable())
                || ledger.entry(cache)
                        .filter(entry -> entry.stores().noticeable())
                        .isPresent();
    }

    private static double present(Refilling cache, RecentLedgers recent) {
        Ledger newest = recent.newest();
        return newest.entry(cache.entry().cache())
                .filter(entry -> newest.tracked() || entry.metrics().isServer())
                .map(entry -> Math.max(0, newest.values(entry, entry.stores()).value()))
                .orElse(cache.rate());
    }

    private static DatabaseCost cost(List<Refilling> caches) {
        return caches.stream().map(Refilling::cost).reduce(DatabaseCost.NONE, DatabaseCost::plus);
    }

    /** The keys went before the watch began. Redis's totals may still leave only one way for that. */
    private static Cause causeBeforeTheWatch(TickMetrics tick) {
        RedisMetrics redis = tick.redis();
        if (redis == null) {
            return Cause.UNKNOWN;
        }
        Lifetime life = redis.lifetime();
        if (life.flushes() > 0 || life.expired() + life.evicted() < Thresholds.NEGLIGIBLE * (double) redis.keys()) {
            return redis.keys() <= Thresholds.ANCHOR_TICKS * tick.get(Figure.KEY_GROWTH)
                    ? Cause.COLD_START
                    : Cause.UNKNOWN;
        }
        return life.expired() > life.evicted() ? Cause.MASS_EXPIRY : Cause.UNKNOWN;
    }
}
