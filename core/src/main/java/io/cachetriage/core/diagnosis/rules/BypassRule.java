package io.cachetriage.core.diagnosis.rules;

import io.cachetriage.core.diagnosis.baseline.QueryLink;
import io.cachetriage.core.diagnosis.ledger.Comparison;
import io.cachetriage.core.diagnosis.ledger.DatabaseCost;
import io.cachetriage.core.diagnosis.ledger.Ledger;
import io.cachetriage.core.diagnosis.metrics.Estimate;
import io.cachetriage.core.diagnosis.metrics.Figure;
import io.cachetriage.core.diagnosis.metrics.Metric;
import io.cachetriage.core.diagnosis.metrics.RedisMetrics;
import io.cachetriage.core.diagnosis.metrics.Thresholds;
import io.cachetriage.core.diagnosis.metrics.TickMetrics;
import io.cachetriage.core.diagnosis.metrics.Window;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.observation.QueryClass;
import io.cachetriage.core.model.observation.Source;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Avalanche by bypass: reads leave Redis and arrive at the database. Traffic that turns to uncached pages also leaves Redis,
 * but it does not run the caches' own queries.
 */
public final class BypassRule implements Rule {

    @Override
    public Kind kind() {
        return Kind.AVALANCHE;
    }

    @Override
    public RuleResult evaluate(RecentLedgers recent) {
        if (!recent.tick().databaseSeen() || recent.isFiring(Kind.REDIS)) {
            return RuleResult.CLEAR;
        }
        Thresholds thresholds = recent.thresholds(kind());
        if (!recent.normal().ready()) {
            return withoutBaseline(recent, thresholds);
        }
        int ticks = recent.streak(ledger -> redisLost(ledger)
                ? withRedisLost(ledger).matters(thresholds)
                : !unanswered(ledger, thresholds).isEmpty());
        if (ticks == 0) {
            return RuleResult.CLEAR;
        }
        Ledger newest = recent.newest();
        Map<String, Double> weights = new TreeMap<>();
        DatabaseCost cost;
        if (redisLost(newest)) {
            cost = withRedisLost(newest);
        } else {
            Ledger ledger = recent.over(ticks);
            Map<String, DatabaseCost> costs = unanswered(ledger, thresholds);
            costs.entrySet().removeIf(cache -> !lostItsReads(cache.getKey(), cache.getValue(), ledger));
            costs.forEach((cache, own) -> weights.put(cache, own.weight(thresholds)));
            cost = costs.values().stream().reduce(DatabaseCost.NONE, DatabaseCost::plus);
            if (costs.isEmpty()) {
                return ticks < Thresholds.LOOK_BACK_TICKS / 2 ? RuleResult.PENDING : RuleResult.CLEAR;
            }
        }
        weights.remove(Metric.SERVER);
        if (weights.isEmpty()) {
            Window usual = recent.normal().recent();
            usual.caches()
                    .filter(usual::served)
                    .forEach(cache -> weights.put(cache, usual.mean(Figure.CACHE_READS.of(cache))));
        }
        Finding finding = new Finding(
                kind(),
                cause(recent),
                ticks,
                cost.queries().value(),
                cost,
                true,
                false,
                Suspects.ofCaches(weights, List.of(), cost, newest));
        return RuleResult.firingAfter(recent.ticksNeeded(kind(), true), finding);
    }

    /** A node that served no reads, or that merely gave no reading this once, has lost none. */
    private static boolean redisLost(Ledger ledger) {
        TickMetrics tick = ledger.tick();
        return tick.failing(Source.REDIS)
                && (tick.redis() == null || readsOfLostNodes(ledger) >= Thresholds.IDLE_READS);
    }

    private static DatabaseCost withRedisLost(Ledger ledger) {
        Comparison comparison = ledger.comparison();
        Estimate selects = comparison.excess(Figure.SELECTS.ofServer(), 1);
        boolean wasRead = comparison.normal().latest().mean(Figure.READS) >= Thresholds.IDLE_READS;
        if (wasRead && ledger.strained()) {
            // A pool that slow rebuilds have filled lets few reads through.
            double threads = Math.max(
                    comparison.excess(Figure.THREADS).value(),
                    comparison.excess(Figure.BUSY).value());
            return new DatabaseCost(new Estimate(Math.max(selects.value(), threads), 0), threads, Map.of(), null);
        }
        return wasRead
                        && selects.value()
                                >= Thresholds.MOST * comparison.normal().mean(Figure.SELECTS)
                ? new DatabaseCost(selects, 0, Map.of(), null)
                : DatabaseCost.NONE;
    }

    /** By cache, the extra queries of its classes that no miss of its own accounts for. */
    private static Map<String, DatabaseCost> unanswered(Ledger ledger, Thresholds thresholds) {
        Comparison comparison = ledger.comparison();
        Map<String, DatabaseCost> costs = new TreeMap<>();
        if (ledger.tick().redis() == null
                || (ledger.tick().partOfRedis() && !ledger.tick().nodesUnknown())) {
            return costs;
        }
        double misses =
                Math.max(0, comparison.excess(Figure.MISSES.ofServer(), 1).value());
        for (Map.Entry<String, QueryLink> link :
                new TreeMap<>(comparison.normal().links()).entrySet()) {
            Metric count = Figure.QUERY_COUNT.of(link.getKey());
            if (isOfOneCache(link.getKey(), link.getValue()) && comparison.has(Figure.QUERY_COUNT)) {
                String cache = link.getValue().cache();
                double stores =
                        comparison.excess(Figure.KEYS_STORED.of(cache), 1).noticed();
                Estimate extra = comparison
                        .excess(count, 1)
                        .minus(new Estimate(
                                Math.max(misses, stores) * link.getValue().queriesPerMiss(), 0));
                if (extra.value() >= Math.max(Thresholds.MOST * comparison.now().mean(count), 1)) {
                    costs.merge(
                            cache,
                            new DatabaseCost(
                                    extra,
                                    comparison
                                            .excess(Figure.QUERY_SECONDS.of(link.getKey()), 1)
                                            .value(),
                                    Map.of(link.getKey(), extra.value()),
                                    null),
                            DatabaseCost::plus);
                }
            }
        }
        Estimate selects = comparison.excess(Figure.SELECTS.ofServer(), 1);
        // Where no linked class rose, a Redis that is all but abandoned still rules out a change of pages, unless its
        // queries are those of pages that were never cached.
        double uncached = ledger.queries().stream()
                .filter(extra -> extra.known() && !comparison.normal().links().containsKey(extra.name()))
                .mapToDouble(extra -> comparison
                        .excess(Figure.QUERY_COUNT.of(extra.name()), 1)
                        .value())
                .sum();
        if (costs.isEmpty()
                && lostShare(comparison) >= Thresholds.NEARLY_ALL
                && misses < Thresholds.NEGLIGIBLE * selects.value()
                && (comparison.normal().links().isEmpty() || uncached < Thresholds.MOST * selects.value())) {
            costs.put(Metric.SERVER, new DatabaseCost(selects, 0, Map.of(), null));
        }
        costs.values().removeIf(cost -> !cost.matters(thresholds));
        return costs;
    }

    /** The lump of prepared statements holds uncached ones too. */
    private static boolean isOfOneCache(String queryClass, QueryLink link) {
        return !link.cache().equals(Metric.SERVER)
                && !queryClass.equals(Metric.SERVER)
                && !QueryClass.isCatchAll(queryClass);
    }

    /** Its reads fell by about as many as the database gained, or by more where that cannot keep up. */
    private static boolean lostItsReads(String cache, DatabaseCost cost, Ledger ledger) {
        Comparison comparison = ledger.comparison();
        if (comparison.excess(Figure.WRITES.ofServer(), 1).noticeable()) {
            return false;
        }
        if (lostShare(comparison) >= Thresholds.NEARLY_ALL) {
            return true;
        }
        boolean sampled = comparison.has(Figure.CACHE_READS);
        Metric reads = sampled ? Figure.CACHE_READS.of(cache) : Figure.READS.ofServer();
        Estimate lost = comparison.excess(reads, 1).times(-1);
        double mostQueries = cost.classes().values().stream()
                .mapToDouble(Double::doubleValue)
                .max()
                .orElse(0);
        return lost.exceeds(Thresholds.TOLERATED_DEVIATIONS + 1)
                && lost.value()
                        >= Thresholds.MOST
                                * Thresholds.MOST
                                * comparison.normal().mean(reads)
                && (ledger.strained() || mostQueries >= Thresholds.MOST * lost.value());
    }

    private static double lostShare(Comparison comparison) {
        double usual = comparison.normal().latest().mean(Figure.READS);
        return usual < Thresholds.IDLE_READS ? 0 : 1 - comparison.now().mean(Figure.READS) / usual;
    }

    private static double readsOfLostNodes(Ledger ledger) {
        List<TickMetrics> calm = ledger.comparison().normal().recent().ticks();
        return ledger.tick().sources().stream()
                .filter(status -> status.source() == Source.REDIS && !status.works())
                .mapToDouble(status -> calm.stream()
                        .mapToDouble(tick -> tick.nodes().redis().getOrDefault(status.address(), 0.0))
                        .average()
                        .orElse(0))
                .sum();
    }

    /** After a restart, the application's reads are missing for the moment that it takes to reconnect. */
    private static Cause cause(RecentLedgers recent) {
        if (redisLost(recent.newest())) {
            return Cause.CACHE_DOWN;
        }
        return KeyLoss.of(Metric.SERVER, recent).emptied() ? Cause.COLD_START : Cause.CACHE_BYPASSED;
    }

    /** A Redis that has been read before is silent or gone, and the database is far busier than it has been. */
    private RuleResult withoutBaseline(RecentLedgers recent, Thresholds thresholds) {
        if (!recent.normal().latest().ticks().isEmpty()) {
            return RuleResult.CLEAR;
        }
        int ticks = recent.streak(ledger -> {
            TickMetrics tick = ledger.tick();
            RedisMetrics redis = tick.redis();
            Double lifetime = tick.database() == null ? null : tick.database().lifetimeSelects();
            boolean abandoned = redis == null
                    ? tick.failing(Source.REDIS, Problem.REFUSED) || tick.failing(Source.REDIS, Problem.TIMED_OUT)
                    : redis.lifetime().hits() > 0 && !tick.busy();
            return abandoned
                    && lifetime != null
                    && tick.get(Figure.SELECTS)
                            >= Math.max(
                                    Thresholds.IDLE_READS * thresholds.queries(), lifetime / Thresholds.HABIT_SHARE);
        });
        DatabaseCost cost = new DatabaseCost(new Estimate(recent.tick().get(Figure.SELECTS), 0), 0, Map.of(), null);
        Cause cause = recent.tick().redis() == null ? Cause.CACHE_DOWN : Cause.CACHE_BYPASSED;
        return ticks == 0
                ? RuleResult.CLEAR
                : RuleResult.firingAfter(
                        recent.ticksNeeded(kind(), false),
                        new Finding(
                                kind(),
                                cause,
                                ticks,
                                cost.queries().value(),
                                cost,
                                true,
                                false,
                                Suspects.ofQueryClass(null)));
    }
}
