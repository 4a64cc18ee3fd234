package io.cachetriage.core.diagnosis.ledger;

import io.cachetriage.core.model.observation.IdSpread;
import io.cachetriage.core.model.observation.QueryClass;
import io.cachetriage.core.model.observation.Seconds;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One query class's rates.
 *
 * @param busy seconds of its statements' time per second
 * @param empty from digests a lower bound: the statements beyond the rows sent
 */
public record ClassLoad(
        double count, double busy, double empty, @Nullable IdSpread emptyIds) {
    public static final ClassLoad NONE = new ClassLoad(0, 0, 0, null);

    static ClassLoad of(QueryClass source, Rates rates) {
        return new ClassLoad(
                rates.perSecond((double) source.count()),
                rates.perSecond(source.seconds()),
                rates.perSecond((double) source.leastEmpty()),
                source.emptyIds());
    }

    public Duration meanTime() {
        return Seconds.toDuration(count == 0 ? 0 : busy / count);
    }

    ClassLoad plus(ClassLoad other) {
        return new ClassLoad(
                count + other.count,
                busy + other.busy,
                empty + other.empty,
                emptyIds == null ? other.emptyIds : emptyIds);
    }
}
