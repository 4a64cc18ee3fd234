package io.cachetriage.core.diagnosis.rules;

import io.cachetriage.core.diagnosis.ledger.ClassLoad;
import io.cachetriage.core.diagnosis.ledger.Comparison;
import io.cachetriage.core.diagnosis.ledger.Figure;
import java.util.Map;

/** Database reads at twice the normal or more, and 50 a second more, for 5 seconds, that no other incident accounts for. */
public final class UnexplainedRule implements Rule {
    private static final double FEWEST = 50;
    private static final int SECONDS = 5;

    @Override
    public Kind kind() {
        return Kind.UNEXPLAINED;
    }

    @Override
    public int secondsToClose() {
        return 5;
    }

    @Override
    public Answer answer(Recent recent) {
        if (!recent.second().databaseSeen() || recent.second().cache() == null) {
            return Answer.Quiet.CANNOT_TELL;
        }
        int seconds =
                recent.streak(ledger -> ledger.leftOver() >= recent.easing(kind()) * threshold(ledger.comparison()));
        boolean open = recent.open().contains(kind());
        if (seconds == 0 || (!open && !recent.open().isEmpty())) {
            return Answer.Quiet.CLEAR;
        }
        if (seconds < SECONDS && !open) {
            return Answer.Quiet.PENDING;
        }
        Carrier carrier = Carrier.byExtra(recent.now(), ClassLoad::count);
        return new Answer.Firing(new Finding(
                Cause.UNKNOWN, seconds, recent.newest().leftOver(), false, Map.of(), Map.of(), carrier, null));
    }

    private static double threshold(Comparison now) {
        return Math.max(FEWEST, Math.max(now.expected(Figure.SELECTS), 5 * now.noise(Figure.SELECTS)));
    }
}
