package io.cachetriage.connectors.slowlog;

import io.cachetriage.core.model.key.Redactor;
import io.cachetriage.core.model.observation.IdTally;
import io.cachetriage.core.model.observation.QueryClass;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The reads of one fingerprint in one reading. */
final class ClassTally {
    private final String fingerprint;
    private final Supplier<IdTally> idTally;
    private final Repeats repeats = new Repeats();
    private @Nullable IdTally emptyIds;
    private long count;
    private double seconds;
    private long rowsSent;
    private long empty;

    /** The id tally is asked for at the first empty read, so that classes without any hold none. */
    ClassTally(String fingerprint, Supplier<IdTally> idTally) {
        this.fingerprint = fingerprint;
        this.idTally = idTally;
    }

    void add(SlowLogEvent read) {
        count++;
        seconds += read.seconds();
        rowsSent += read.rowsSent();
        if (read.rowsSent() > 0) {
            repeats.add(read);
            return;
        }
        empty++;
        if (emptyIds == null) {
            emptyIds = idTally.get();
        }
        List<Long> ids = read.shape().ids();
        emptyIds.add(read.shape().textHash(), ids.isEmpty() ? null : ids.get(0));
    }

    QueryClass finish(Redactor redactor) {
        return new QueryClass(
                fingerprint,
                count,
                seconds,
                rowsSent,
                empty,
                emptyIds == null ? null : emptyIds.take(),
                repeats.largest(redactor));
    }
}
