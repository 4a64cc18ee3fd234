package io.cachetriage.core.diagnosis.rules;

import io.cachetriage.core.diagnosis.ledger.DatabaseCost;
import io.cachetriage.core.diagnosis.ledger.ExtraQueries;
import io.cachetriage.core.diagnosis.ledger.Ledger;
import io.cachetriage.core.diagnosis.metrics.Estimate;
import io.cachetriage.core.diagnosis.metrics.Figure;
import io.cachetriage.core.diagnosis.metrics.Metric;
import io.cachetriage.core.diagnosis.metrics.Thresholds;
import io.cachetriage.core.model.observation.ChangedKey;
import io.cachetriage.core.model.observation.FamilyRole;
import io.cachetriage.core.model.observation.IdRange;
import io.cachetriage.core.model.observation.IdenticalStatements;
import io.cachetriage.core.model.observation.Seconds;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Breakdown: many callers miss one key and each runs its queries. It fires at once, because a stampede may be over within the
 * tick. The key that went first is the culprit; when it fills a pool, the keys that queue behind it are stampeded too.
 */
public final class BreakdownRule implements Rule {

    /**
     * The misses and the queries of some ticks that no refill or absent id accounts for, as totals.
     *
     * @param cost of the one class with the most such queries, or with the most time
     */
    private record Unexplained(int ticks, Estimate misses, Estimate queries, DatabaseCost cost) {}

    @Override
    public Kind kind() {
        return Kind.BREAKDOWN;
    }

    @Override
    public RuleResult evaluate(RecentLedgers recent) {
        Ledger newest = recent.newest();
        if (recent.tick().redis() == null
                || (!recent.tick().databaseSeen()
                        && recent.tick().sample() == null
                        && recent.tick().tracking() == null)) {
            return RuleResult.CANNOT_TELL;
        }
        // A stalled server makes every rebuild slow, and callers then overlap on any key.
        if (recent.stalledLately()
                || recent.isActive(Kind.REDIS)
                || (recent.isActive(Kind.DATABASE) && !recent.isOpen(kind()))) {
            return RuleResult.CLEAR;
        }
        Thresholds thresholds = recent.thresholds();
        List<Stampede> seen = Stampede.seen(recent, thresholds).stream()
                .sorted(Comparator.comparingLong(Stampede::ageMillis)
                        .thenComparingDouble(Stampede::duplicates)
                        .reversed())
                .toList();
        List<Unexplained> windows = IntStream.rangeClosed(1, Stampede.LEAD_TICKS)
                .mapToObj(ticks -> unexplained(recent.over(ticks), recent))
                .toList();
        for (Stampede stampede : seen) {
            Optional<Unexplained> match = windows.stream()
                    .filter(window -> bearsOut(stampede, window, recent))
                    .max(Comparator.comparingDouble(window -> window.cost().threads() * window.ticks()));
            if (match.isPresent() && standsAlone(stampede, match.get(), recent)) {
                return result(stampede, seen, match.get(), recent);
            }
        }
        if (!newest.seesDatabase()
                || !recent.normal().seen()
                || !unexplained(newest, recent).queries().noticeable()) {
            return RuleResult.CLEAR;
        }
        for (Unexplained window : windows.subList(0, Stampede.TICKS)) {
            Stampede stampede = Stampede.unseen(
                    Math.min(window.misses().value(), window.queries().value()) - 1, recent);
            if (isHidden(stampede, window, recent) && standsAlone(stampede, window, recent)) {
                return result(stampede, seen, window, recent);
            }
        }
        return RuleResult.CLEAR;
    }

    private static Unexplained unexplained(Ledger ledger, RecentLedgers recent) {
        int ticks = ledger.comparison().ticks();
        double refills = ledger.extraValues();
        double absent = recent.isActive(Kind.PENETRATION)
                ? ledger.emptyResults(refills).queries().value()
                : 0;
        Estimate misses = ledger.comparison()
                .excess(Figure.MISSES)
                .minus(new Estimate(refills + absent, 0))
                .max(ledger.server().unfilled().minus(new Estimate(absent, 0)));
        DatabaseCost most = DatabaseCost.NONE;
        DatabaseCost slowest = DatabaseCost.NONE;
        for (ExtraQueries extra : ledger.queries()) {
            boolean refilling = extra.useful().value() > Thresholds.MOST * refills
                    && (extra.meanSeconds() < Thresholds.SLOW_SECONDS || extra.known());
            DatabaseCost cost = DatabaseCost.of(extra, extra.useful().minus(new Estimate(refilling ? refills : 0, 0)));
            most = cost.queries().value() > most.queries().value() ? cost : most;
            slowest = cost.threads() > slowest.threads()
                            && cost.queries().value() * ticks >= Thresholds.STAMPEDE_CALLERS - 1
                    ? cost
                    : slowest;
        }
        Estimate queries = most.dominant() == null
                ? ledger.comparison()
                        .excessForTraffic(Figure.SELECTS.ofServer())
                        .minus(new Estimate(refills + absent, 0))
                : most.queries();
        return new Unexplained(
                ticks, misses.times(ticks), queries.times(ticks), slowest.dominant() == null ? most : slowest);
    }

    /** Many stores to a key that nobody missed are updates, and callers behind a mutex miss but do not query. */
    private static boolean bearsOut(Stampede stampede, Unexplained window, RecentLedgers recent) {
        Ledger ledger = recent.over(window.ticks());
        double edits =
                2 * window.ticks() * ledger.comparison().excess(Figure.WRITES).noticed();
        double duplicates = stampede.duplicates() - edits;
        double most = Thresholds.MOST * stampede.duplicates();
        if (duplicates < most || !matters(duplicates, window, recent)) {
            return false;
        }
        if (!ledger.seesDatabase()) {
            return window.misses().noticed() >= most;
        }
        boolean rebuilt = stampede.rebuildSeconds(recent)
                .filter(seconds -> seconds >= Thresholds.SLOW_SECONDS)
                .isPresent();
        boolean refilling = recent.isActive(Kind.AVALANCHE);
        return refilling
                ? rebuilt && stampede.overwrote(recent)
                : window.misses().atMost() >= most
                        && window.queries().atMost() >= most
                        && (rebuilt
                                ? window.misses().value() > 0
                                        || window.queries().noticeable()
                                : window.misses().noticeable()
                                        && window.queries().noticeable());
    }

    /** With no stores to count, both sides must show it beyond their noise, and something must point to one key. */
    private static boolean isHidden(Stampede stampede, Unexplained window, RecentLedgers recent) {
        Thresholds thresholds = recent.thresholds();
        Ledger ledger = recent.over(window.ticks());
        IdenticalStatements identical = Stampede.identical(recent);
        ChangedKey change = stampede.change();
        double duplicates = stampede.duplicates();
        double waiting = change == null
                ? 0
                : (double) change.usualReads()
                        * Objects.requireNonNullElse(change.rebuildMillis(), change.ageMillis())
                        / 1e3;
        boolean lostKey = waiting >= Thresholds.MOST * duplicates;
        boolean sameStatements = identical != null
                && window.misses().value() >= Thresholds.MOST * identical.count()
                && (change != null || !ledger.tracked());
        Estimate overwrites = ledger.server().duplicates().times(window.ticks());
        boolean overwritten =
                ledger.comparison().now().seconds(Figure.KEYS_STORED) < Thresholds.NEARLY_ALL * window.ticks()
                        && overwrites.exceeds(thresholds.deviations() - 1)
                        && overwrites.value() >= Thresholds.MOST * duplicates;
        double deviations = sameStatements && lostKey ? Thresholds.TOLERATED_DEVIATIONS : thresholds.deviations() - 1;
        boolean deadLink = ledger.tick().sampledKeys().stream()
                        .anyMatch(key -> key.absent() && key.key().equals(stampede.key()))
                || (change == null
                        && !overwritten
                        && (!ledger.comparison().has(Figure.EMPTY)
                                || ledger.emptyResults(0).queries().value() * window.ticks()
                                        >= Thresholds.MOST * duplicates));
        return (lostKey || sameStatements || overwritten)
                && !deadLink
                && ledger.missesOfEdits() < duplicates / window.ticks()
                && window.misses().exceeds(deviations)
                && window.queries().exceeds(deviations)
                && duplicates + 1 >= Thresholds.STAMPEDE_CALLERS
                && matters(duplicates, window, recent);
    }

    private static boolean matters(double duplicates, Unexplained window, RecentLedgers recent) {
        return recent.thresholds().weigh(duplicates, window.cost().threads() * window.ticks()) >= 1;
    }

    /** In an avalanche the hottest of the lost keys are stampeded too. That is one fault, unless a key stands out. */
    private static boolean standsAlone(Stampede stampede, Unexplained window, RecentLedgers recent) {
        Ledger ledger = recent.over(Stampede.TICKS);
        KeyLoss loss = KeyLoss.of(stampede.cache(), recent);
        boolean inWave = loss.isBulk()
                && ledger.entry(stampede.cache())
                        .filter(entry -> entry.stores().noticeable() || entry.gone() > 0)
                        .isPresent();
        boolean otherFault = recent.isActive(Kind.AVALANCHE)
                || (recent.isActive(Kind.PENETRATION) && ledger.strained() && !stampede.seen());
        if (!inWave && !otherFault && !loss.emptied()) {
            return true;
        }
        ExtraQueries own = window.cost().dominant();
        boolean slowerClass = own != null
                && own.meanSeconds() >= Thresholds.SLOW_SECONDS
                && ledger.extraValues() > Thresholds.DRIFT * own.count().value()
                && ledger.queries().stream()
                        .anyMatch(other -> other.count().value() > own.count().value()
                                && other.meanSeconds() < Thresholds.NEGLIGIBLE * own.meanSeconds());
        boolean otherCache = !loss.isBulk()
                && stampede.change() != null
                && !ledger.strained()
                && ledger.entry(stampede.cache())
                        .filter(entry -> entry.stores().noticeable())
                        .isEmpty();
        return stampede.seen()
                && stampede.duplicates() >= recent.thresholds().queries()
                && (stampede.isRepeated(recent) || (!loss.emptied() && (slowerClass || otherCache)));
    }

    private RuleResult result(Stampede culprit, List<Stampede> seen, Unexplained window, RecentLedgers recent) {
        Ledger ledger = recent.over(window.ticks());
        if (ledger.comparison().now().role(culprit.cache()) == FamilyRole.ALERTS_OFF) {
            return RuleResult.CLEAR;
        }
        IdenticalStatements identical = Stampede.identical(recent);
        Suspects ofCache =
                Suspects.ofCaches(Map.of(culprit.cache(), culprit.duplicates()), List.of(), window.cost(), ledger);
        ExtraQueries dominant = window.cost().dominant();
        boolean ofClass = dominant != null && !dominant.name().equals(Metric.SERVER);
        Optional<Double> rebuild = culprit.rebuildSeconds(recent)
                .or(() -> Optional.of(window.cost().threads() * window.ticks() / (culprit.duplicates() + 1))
                        .filter(seconds -> ofClass
                                && seconds > 0
                                && recent.tick().get(Figure.THREADS) < Thresholds.STRAIN_THREADS));
        Long id = identical == null || identical.ids().isEmpty()
                ? null
                : identical.ids().get(0);
        Suspects suspects = new Suspects(
                culprit.key() == null ? Map.of() : Map.of(culprit.key(), culprit.duplicates()),
                ofCache.prefixes(),
                seen.stream()
                        .map(Stampede::key)
                        .filter(key -> key != null && !key.equals(culprit.key()))
                        .toList(),
                identical == null || ofClass ? ofCache.queryClass() : identical.fingerprint(),
                rebuild.map(Seconds::toDuration).orElse(null),
                id == null ? null : new IdRange(id, id),
                List.of(),
                null);
        boolean queued = recent.last(Stampede.LEAD_TICKS + 1).skip(1).anyMatch(Ledger::strained);
        return RuleResult.firing(List.of(new Finding(
                kind(),
                culprit.cause(recent),
                (int) Math.min(Stampede.TICKS, 1 + culprit.ageMillis() / 1000),
                culprit.duplicates() + 1,
                DatabaseCost.of(unexplained(recent.newest(), recent).queries().max(Estimate.ZERO), window.cost()),
                ledger.seesDatabase()
                        && (culprit.key() != null
                                || identical != null
                                || (ofClass
                                        && window.cost().threads()
                                                >= recent.thresholds().threads())),
                !queued,
                suspects)));
    }
}
