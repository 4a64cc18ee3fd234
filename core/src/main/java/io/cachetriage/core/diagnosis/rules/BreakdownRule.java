package io.cachetriage.core.diagnosis.rules;

import io.cachetriage.core.diagnosis.ledger.Figure;
import io.cachetriage.core.diagnosis.ledger.Ledger;
import io.cachetriage.core.diagnosis.ledger.Second;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Breakdown: 15 duplicate rebuilds within 2 seconds, or 6 when a rebuild takes 100 ms or more, with the misses and the
 * database reads to match. It fires at once, because a stampede may be over within the second.
 */
public final class BreakdownRule implements Rule {
    private static final double FEWEST = 15;
    private static final double FEWEST_WHEN_SLOW = 6;
    private static final double FEWEST_BESIDE_AVALANCHE = 15;
    /** The misses and queries come a rebuild's length before the stores. */
    private static final int LEAD_SECONDS = 3;

    @Override
    public Kind kind() {
        return Kind.BREAKDOWN;
    }

    @Override
    public int secondsToClose() {
        return 10;
    }

    @Override
    public Answer answer(Recent recent) {
        Second second = recent.second();
        if (second.cache() == null || (!second.databaseSeen() && second.keys() == null)) {
            return Answer.Quiet.CANNOT_TELL;
        }
        Stampede stampede = new Stampede(recent);
        double duplicates = stampede.duplicates();
        double fewest = stampede.onTopKey() >= FEWEST_WHEN_SLOW && stampede.slow() ? FEWEST_WHEN_SLOW : FEWEST;
        double usual = recent.now().expected(Figure.SAMPLED_DUPLICATES);
        boolean enough = recent.newest().duplicate() >= 2 && duplicates >= Math.max(fewest, 3 * usual);
        if (!enough
                || !missesMatch(recent, duplicates)
                || !readsMatch(recent, stampede)
                || !standsAlone(recent, stampede)) {
            return Answer.Quiet.CLEAR;
        }
        Map<String, Double> keys = new TreeMap<>();
        Map<String, Double> prefixes = new TreeMap<>();
        stampede.keys().forEach((key, weight) -> {
            keys.merge(key.key(), weight, Double::sum);
            prefixes.merge(key.pattern(), weight, Double::sum);
        });
        return new Answer.Firing(new Finding(
                stampede.cause(),
                Math.min(2, recent.streak(ledger -> ledger.duplicate() >= 2)),
                duplicates + 1,
                // Counters alone do not show that the duplicates were of a few keys.
                stampede.identical() != null
                        || (second.databaseSeen()
                                && (stampede.seenDirectly() || stampede.slowClass(duplicates) != null)),
                keys,
                prefixes,
                stampede.carrier(),
                stampede.row()));
    }

    /** Many stores to a key that was there all along are updates. */
    private static boolean missesMatch(Recent recent, double duplicates) {
        if (!recent.now().normal().known()) {
            // A key that is read and rewritten on every request is rewritten steadily, and never missed.
            return recent.sum(LEAD_SECONDS, ledger -> ledger.second().get(Figure.FRUITLESS_MISSES)) >= 0.7 * duplicates
                    && recent.last(LEAD_SECONDS).anyMatch(ledger -> ledger.duplicate() < 2);
        }
        double slack = 2 * Math.sqrt(LEAD_SECONDS) * recent.now().noise(Figure.FRUITLESS_MISSES);
        double fruitless = recent.sum(
                LEAD_SECONDS,
                ledger -> Math.max(
                        ledger.comparison().extra(Figure.FRUITLESS_MISSES),
                        ledger.comparison().extra(Figure.UNANSWERED_MISSES)));
        return fruitless + slack >= 0.7 * duplicates;
    }

    /** Callers that queue for a mutex miss and store too, but only one of them queries. */
    private static boolean readsMatch(Recent recent, Stampede stampede) {
        double duplicates = stampede.duplicates();
        if (recent.last(LEAD_SECONDS + 1).anyMatch(ledger -> ledger.comparison().waitingForLocks())) {
            return false;
        }
        if (!recent.second().databaseSeen() || stampede.slowClass(duplicates) != null) {
            return true;
        }
        boolean seenDirectly = stampede.seenDirectly();
        return IntStream.rangeClosed(1, LEAD_SECONDS).anyMatch(seconds -> {
            double extraReads =
                    recent.sum(seconds, ledger -> ledger.comparison().extraForTraffic(Figure.NON_EMPTY));
            double noise = Math.sqrt(seconds) * recent.now().noise(Figure.NON_EMPTY);
            return seenDirectly
                    ? extraReads + noise >= 0.6 * duplicates
                    : extraReads >= Math.max(0.6 * duplicates, 2.5 * noise);
        });
    }

    /** In an avalanche the hottest of the lost keys are stampeded too. That is one fault, unless a key stands out. */
    private static boolean standsAlone(Recent recent, Stampede stampede) {
        double refills = recent.sum(2, Ledger::keysRefilled);
        double onFewKeys = stampede.onFewKeys();
        boolean refilling = recent.open().contains(Kind.AVALANCHE) || refills >= Math.max(stampede.duplicates(), 20);
        if (!refilling) {
            return onFewKeys >= 0.5 * stampede.duplicates() || refills < 0.3 * stampede.duplicates();
        }
        boolean justEmptied = recent.last(LEAD_SECONDS)
                .anyMatch(ledger -> ledger.second().cache() == null
                        || ledger.second().cache().emptied());
        if (justEmptied || stampede.duplicates() < FEWEST_BESIDE_AVALANCHE) {
            return false;
        }
        boolean dominant = stampede.onTopKey() >= Math.max(FEWEST_BESIDE_AVALANCHE, 0.5 * stampede.duplicates());
        boolean outweighsRefills = !recent.open().contains(Kind.AVALANCHE) && onFewKeys >= refills;
        return stampede.hasClassOfItsOwn()
                || (dominant && (stampede.cause() == Cause.DELETED || stampede.repeats() || outweighsRefills));
    }
}
