package io.cachetriage.core.diagnosis.rules;

import io.cachetriage.core.diagnosis.ledger.ClassLoad;
import io.cachetriage.core.diagnosis.ledger.Comparison;
import io.cachetriage.core.diagnosis.ledger.Second;
import java.time.Duration;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The query class that carries an incident's load.
 *
 * @param meanTime null while none of its statements has finished
 */
public record Carrier(String fingerprint, @Nullable Duration meanTime) {

    /** The class with the largest excess in a figure, if any has one. */
    static @Nullable Carrier byExtra(Comparison now, ToDoubleFunction<ClassLoad> figure) {
        return now.extraByClass(figure).entrySet().stream()
                .filter(extra -> extra.getValue() > 0)
                .max(Map.Entry.comparingByValue())
                .map(extra -> named(now.second(), extra.getKey()))
                .orElse(null);
    }

    static Carrier named(Second second, String fingerprint) {
        ClassLoad load = second.classes().get(fingerprint);
        return new Carrier(fingerprint, load == null ? null : load.meanTime());
    }
}
