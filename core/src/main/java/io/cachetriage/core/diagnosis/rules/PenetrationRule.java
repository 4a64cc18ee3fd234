package io.cachetriage.core.diagnosis.rules;

import io.cachetriage.core.diagnosis.ledger.ClassLoad;
import io.cachetriage.core.diagnosis.ledger.Comparison;
import io.cachetriage.core.diagnosis.ledger.Figure;
import io.cachetriage.core.diagnosis.ledger.Ledger;
import io.cachetriage.core.diagnosis.ledger.PatternLoad;
import io.cachetriage.core.diagnosis.ledger.Second;
import io.cachetriage.core.model.observation.IdSpread;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Penetration: absent lookups of at least 10 a second and 2% of reads, for 2 seconds. With no baseline it takes 8% of
 * reads. Without a baseline or without the database it takes 3 seconds, which also outlasts most rebuilds.
 */
public final class PenetrationRule implements Rule {
    private static final double FEWEST = 10;
    private static final double LEAST_SHARE = 0.02;
    private static final double LEAST_SHARE_UNCOMPARED = 0.08;

    @Override
    public Kind kind() {
        return Kind.PENETRATION;
    }

    @Override
    public int secondsToClose() {
        return 5;
    }

    @Override
    public Answer answer(Recent recent) {
        Second second = recent.second();
        if (second.cache() == null || (!second.databaseSeen() && second.keys() == null)) {
            return Answer.Quiet.CANNOT_TELL;
        }
        int seconds = recent.streak(ledger -> strength(ledger) >= recent.easing(kind()));
        if (seconds == 0) {
            return Answer.Quiet.CLEAR;
        }
        boolean mayBeQueued = !second.databaseSeen()
                || recent.now().strained()
                || recent.now().refillsAreSlow();
        boolean refilling = recent.open().contains(Kind.AVALANCHE) || new KeyLoss(recent).massive();
        if (mayBeQueued && refilling && !emptiesSeen(recent) && recent.now().extraMarkers() < FEWEST) {
            // Keys that wait for their refill look absent too.
            return Answer.Quiet.CANNOT_TELL;
        }
        int needed = second.databaseSeen() && recent.now().normal().known() ? 2 : 3;
        return seconds >= needed || recent.open().contains(kind())
                ? new Answer.Firing(finding(recent, seconds))
                : Answer.Quiet.PENDING;
    }

    /** The second's absent lookups as a multiple of the threshold. A saturated database gets through only some of them. */
    private static double strength(Ledger ledger) {
        Comparison now = ledger.comparison();
        double waiting = now.strained() && ledger.absent() > ledger.refill()
                ? Math.min(now.extra(Figure.UNFILLED), now.extra(Figure.MISSES))
                : 0;
        return Math.min(ledger.absent() / FEWEST, Math.max(ledger.absent(), waiting) / threshold(now));
    }

    private static double threshold(Comparison now) {
        double share = now.normal().known() ? LEAST_SHARE : LEAST_SHARE_UNCOMPARED;
        double usualFailures = now.expected(Figure.UNFILLED) + now.expected(Figure.MARKERS);
        return Math.max(
                Math.max(FEWEST, share * now.second().get(Figure.READS)),
                Math.max(usualFailures, 3 * now.noise(Figure.MISSES)));
    }

    private static Finding finding(Recent recent, int seconds) {
        Comparison now = recent.now();
        Second second = now.second();
        Map<String, Double> prefixes = prefixes(now);
        Carrier carrier = Carrier.byExtra(now, ClassLoad::empty);
        if (carrier == null || !emptiesSeen(recent)) {
            carrier = Carrier.byExtra(now, ClassLoad::count);
        }
        IdSpread spread = spread(second, prefixes, carrier);
        Cause cause = cause(spread);
        Map<String, Double> keys = new TreeMap<>();
        if (cause == Cause.REPEATED_IDS) {
            second.notableKeys().stream()
                    .filter(key -> key.absent() && prefixes.containsKey(key.pattern()))
                    .forEach(key -> keys.put(key.key(), (double) key.misses()));
        }
        boolean corroborated = second.databaseSeen() && (emptiesSeen(recent) || second.keys() != null);
        return new Finding(
                cause,
                seconds,
                recent.newest().absent(),
                corroborated,
                keys,
                prefixes,
                carrier,
                spread == null ? null : spread.range());
    }

    private static boolean emptiesSeen(Recent recent) {
        return recent.now().extraForTraffic(Figure.EMPTY)
                >= 0.5 * recent.newest().absent();
    }

    /** A deny list's misses grow with the attack too, so patterns that are never cached come last. */
    private static Map<String, Double> prefixes(Comparison now) {
        Map<String, Double> served = now.extraByPattern(load -> load.served() ? load.unfilled() : 0);
        Map<String, Double> all = now.extraByPattern(PatternLoad::failedLookups);
        served.values().removeIf(extra -> extra < FEWEST / 2);
        if (served.isEmpty()) {
            served = now.extraByPattern(PatternLoad::markers);
            served.values().removeIf(extra -> extra < FEWEST / 2);
        }
        all.values().removeIf(extra -> extra < FEWEST / 2);
        return served.isEmpty() ? all : served;
    }

    private static @Nullable IdSpread spread(Second second, Map<String, Double> prefixes, @Nullable Carrier carrier) {
        IdSpread ofKeys = prefixes.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(prefix -> second.patterns().get(prefix.getKey()))
                .map(PatternLoad::absentIds)
                .orElse(null);
        return ofKeys != null || carrier == null
                ? ofKeys
                : second.classes()
                        .getOrDefault(carrier.fingerprint(), ClassLoad.NONE)
                        .emptyIds();
    }

    private static Cause cause(@Nullable IdSpread spread) {
        if (spread == null || spread.lookups() < 8) {
            return Cause.UNKNOWN;
        }
        // Half can repeat merely because each request reads its key twice.
        if (spread.repeatedShare() >= 0.7) {
            return Cause.REPEATED_IDS;
        }
        return spread.steppingShare() >= 0.6 ? Cause.SEQUENTIAL_IDS : Cause.RANDOM_IDS;
    }
}
