package io.cachetriage.core.diagnosis.rules;

import io.cachetriage.core.diagnosis.ledger.Comparison;
import io.cachetriage.core.diagnosis.ledger.Figure;
import io.cachetriage.core.diagnosis.ledger.Ledger;
import io.cachetriage.core.diagnosis.ledger.Second;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * What a rule may look at.
 *
 * @param ledgers the last few seconds without a gap, newest first
 * @param open the kinds that are open, those that opened in this second included
 */
public record Recent(List<Ledger> ledgers, Set<Kind> open) {
    /** How many seconds are kept. */
    public static final int SECONDS = 12;

    Ledger newest() {
        return ledgers.get(0);
    }

    Comparison now() {
        return newest().comparison();
    }

    Second second() {
        return newest().second();
    }

    Stream<Ledger> last(int seconds) {
        return ledgers.stream().limit(seconds);
    }

    double sum(int seconds, ToDoubleFunction<Ledger> figure) {
        return last(seconds).mapToDouble(figure).sum();
    }

    /** The summed change of a figure over the last seconds. */
    double change(int seconds, Figure figure) {
        return sum(seconds, ledger -> ledger.comparison().change(figure));
    }

    /** For how many seconds in a row, up to now, the test has held. */
    int streak(Predicate<Ledger> test) {
        return (int) ledgers.stream().takeWhile(test).count();
    }

    boolean cacheIncidentOpen() {
        return open.stream().anyMatch(Kind::isCacheIncident);
    }

    /** An open incident holds on down to half its threshold, so that it does not flicker. */
    double easing(Kind kind) {
        return open.contains(kind) ? 0.5 : 1;
    }
}
