package io.cachetriage.core.diagnosis.rules;

import io.cachetriage.core.diagnosis.ledger.Baseline;
import io.cachetriage.core.diagnosis.ledger.ClassLoad;
import io.cachetriage.core.diagnosis.ledger.Comparison;
import io.cachetriage.core.diagnosis.ledger.Figure;
import io.cachetriage.core.diagnosis.ledger.Ledger;
import io.cachetriage.core.diagnosis.ledger.Normal;
import io.cachetriage.core.diagnosis.ledger.PatternLoad;
import io.cachetriage.core.diagnosis.ledger.Second;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.observation.Source;
import java.util.Map;

/**
 * Avalanche: extra refills of distinct keys, or reads that bypass Redis, for 2 seconds. One second is enough when it is
 * large and Redis shows the loss of keys behind it, because at high rates the cache is full again by the next.
 */
public final class AvalancheRule implements Rule {
    private static final double FEWEST = 10;
    private static final double LEAST_SHARE = 0.05;
    private static final double LEAST_SHARE_AFTER_LOSS = 0.02;
    private static final double LEAST_SHARE_UNCOMPARED = 0.25;

    @Override
    public Kind kind() {
        return Kind.AVALANCHE;
    }

    @Override
    public int secondsToClose() {
        return 8;
    }

    @Override
    public Answer answer(Recent recent) {
        boolean open = recent.open().contains(kind());
        double easing = recent.easing(kind());
        boolean compared = recent.now().normal().known();
        int bypassing = recent.streak(ledger -> ledger.bypass() >= easing * bypassThreshold(ledger.comparison()));
        if (bypassing > 0) {
            return open || bypassing >= (compared ? 2 : 3) ? bypass(recent, bypassing) : Answer.Quiet.PENDING;
        }
        if (recent.second().cache() == null) {
            return cacheUnseen(recent);
        }
        KeyLoss loss = new KeyLoss(recent);
        double share = open || loss.sudden() ? LEAST_SHARE_AFTER_LOSS : LEAST_SHARE;
        int refilling = recent.streak(ledger -> strength(ledger, share, loss, open) >= easing);
        if (refilling == 0) {
            return Answer.Quiet.CLEAR;
        }
        boolean plain = compared && loss.sudden() && strength(recent.newest(), share, loss, open) >= 3;
        // When a lock is released, the misses that waited for it are refilled in one rush.
        boolean lockRush = !loss.sudden()
                && recent.last(4).anyMatch(ledger -> ledger.comparison().waitingForLocks());
        return open || plain || (refilling >= 2 && !lockRush) ? refill(recent, refilling, loss) : Answer.Quiet.PENDING;
    }

    /** The second's refills as a multiple of the threshold. */
    private static double strength(Ledger ledger, double share, KeyLoss loss, boolean open) {
        Comparison now = ledger.comparison();
        double reads = Math.max(1, ledger.second().get(Figure.READS) - ledger.absent());
        if (!now.normal().known()) {
            boolean unusual = open ? loss.showedLatelyWithoutBaseline() : KeyLoss.showsWithoutBaseline(ledger);
            double waiting =
                    now.strained() && ledger.absent() == 0 ? ledger.second().get(Figure.UNFILLED) : 0;
            double keys = ledger.keysRefilled() + waiting;
            return unusual
                    ? Math.min(
                            ledger.refill() / FEWEST,
                            keys / ((loss.massive() ? 0.5 : 1) * LEAST_SHARE_UNCOMPARED * reads))
                    : 0;
        }
        double noise = Math.min(now.noise(Figure.MISSES), now.noise(Figure.CREATED));
        double keysNeeded = Math.max(
                Math.max(FEWEST, share * reads),
                Math.max((loss.massive() ? 0.5 : 1.5) * now.expectedRefills(), 4 * noise));
        if ((now.strained() || now.refillsAreSlow()) && loss.massive()) {
            // A saturated database finishes few refills; the rest are the misses that wait.
            return Math.max(waiting(ledger) / (2 * keysNeeded), ledger.keysRefilled() / keysNeeded);
        }
        double queriesNeeded = Math.max(FEWEST / 2, Math.min(keysNeeded, 3 * now.noise(Figure.NON_EMPTY)));
        return Math.min(ledger.keysRefilled() / keysNeeded, ledger.refill() / queriesNeeded);
    }

    private static double waiting(Ledger ledger) {
        return ledger.comparison().extra(Figure.MISSES) - ledger.absent() - ledger.duplicate();
    }

    private static double bypassThreshold(Comparison now) {
        return Math.max(1.5 * FEWEST, Math.max(0.25 * now.expected(Figure.SELECTS), 4 * now.noise(Figure.SELECTS)));
    }

    /** With the database in sight and calm, or lost as well, only the console has lost Redis. */
    private static Answer cacheUnseen(Recent recent) {
        Normal normal = recent.now().normal();
        int down = recent.streak(ledger -> ledger.second().failing(Source.REDIS, Problem.REFUSED));
        boolean onlyRedisWatched = !recent.second().databaseSeen()
                && recent.second().sources().stream().noneMatch(status -> status.source() == Source.MYSQL);
        double usualReads = normal.lately(Figure.READS);
        if (down >= 2 && onlyRedisWatched && usualReads >= Baseline.IDLE_READS) {
            return new Answer.Firing(new Finding(
                    Cause.CACHE_DOWN, down, usualReads, false, Map.of(), usualPrefixes(normal), null, null));
        }
        return Answer.Quiet.CANNOT_TELL;
    }

    private static Answer bypass(Recent recent, int seconds) {

        return new Answer.Firing(new Finding(
                bypassCause(recent),
                seconds,
                recent.newest().bypass(),
                true,
                Map.of(),
                usualPrefixes(recent.now().normal()),
                Carrier.byExtra(recent.now(), ClassLoad::count),
                null));
    }

    /** After a restart, the application's reads are missing for the moment that it takes to reconnect. */
    private static Cause bypassCause(Recent recent) {
        // A node that served no reads, or was never seen, explains none that are lost.
        boolean byNode =
                recent.second().cache() != null && recent.now().normal().known();
        if (byNode
                ? recent.now().readsOfLostNodes() >= Baseline.IDLE_READS
                : recent.second().failing(Source.REDIS)) {
            return Cause.CACHE_DOWN;
        }
        return new KeyLoss(recent).emptied() ? Cause.COLD_START : Cause.CACHE_BYPASSED;
    }

    private static Map<String, Double> usualPrefixes(Normal normal) {
        Map<String, Double> refilled = normal.usualPatterns(load -> load.refills() > 0 ? load.reads() : 0);
        refilled.values().removeIf(reads -> reads == 0);
        return refilled.isEmpty() ? normal.usualPatterns(load -> load.served() ? load.reads() : 0) : refilled;
    }

    private static Answer refill(Recent recent, int seconds, KeyLoss loss) {
        Second second = recent.second();
        Cause cause = loss.cause(seconds);
        // Null markers are new keys too. Empty results, the stored values or a loss of keys must tell them apart.
        boolean notMarkers = second.has(Figure.EMPTY) || second.keys() != null || cause != Cause.UNKNOWN;
        return new Answer.Firing(new Finding(
                cause,
                seconds,
                Math.max(
                        recent.newest().keysRefilled(),
                        recent.now().strained() || recent.now().refillsAreSlow() ? waiting(recent.newest()) : 0),
                second.databaseSeen() && notMarkers,
                Map.of(),
                second.keys() == null && cause == Cause.EVICTION
                        ? usualPrefixes(recent.now().normal())
                        : recent.now().extraByPattern(PatternLoad::refills),
                Carrier.byExtra(recent.now(), load -> load.count() - load.empty()),
                null));
    }
}
