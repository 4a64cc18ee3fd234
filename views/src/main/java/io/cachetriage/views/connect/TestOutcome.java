package io.cachetriage.views.connect;

import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.observation.Source;
import io.cachetriage.core.model.observation.SourceStatus;
import io.cachetriage.views.common.Note;
import io.cachetriage.views.common.Texts;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a test of the sources means for connecting. */
record TestOutcome(List<SourceStatus> statuses) {
    private static final Set<Source> CONFIGURED = Set.of(Source.REDIS, Source.MYSQL, Source.SLOW_LOG);
    private static final Set<Problem> OUTAGE = Set.of(
            Problem.REFUSED,
            Problem.UNKNOWN_HOST,
            Problem.TIMED_OUT,
            Problem.CONNECTION_LOST,
            Problem.TOO_MANY_CONNECTIONS,
            Problem.STARTING,
            Problem.SCRIPT_BUSY);
    private static final Set<Problem> LOGIN = Set.of(Problem.PASSWORD_NEEDED, Problem.LOGIN_REFUSED);

    /** Every server and file that was given can be read. The sources that only add detail may still be missing. */
    boolean passed() {
        return obstacles().findAny().isEmpty();
    }

    /** All that is wrong could be the very outage that the user wants to watch. */
    boolean looksLikeOutage() {
        return !passed() && obstacles().allMatch(status -> OUTAGE.contains(status.problem()));
    }

    /** The field in which to mend the first obstacle. */
    Optional<Field> fieldToMend() {
        return obstacles()
                .filter(status -> !OUTAGE.contains(status.problem()))
                .findFirst()
                .map(status -> {
                    boolean login = LOGIN.contains(status.problem());
                    return switch (status.source()) {
                        case REDIS -> login ? Field.REDIS_PASSWORD : Field.REDIS;
                        case MYSQL -> login ? Field.MYSQL_PASSWORD : Field.MYSQL;
                        default -> Field.SLOW_LOG;
                    };
                });
    }

    /** The obstacles first. */
    List<Note> notes(Texts texts) {
        return Stream.concat(obstacles(), statuses.stream())
                .map(status -> Note.of(status, texts))
                .distinct()
                .toList();
    }

    private Stream<SourceStatus> obstacles() {
        return statuses.stream()
                .filter(status -> CONFIGURED.contains(status.source())
                        && !status.works()
                        && !status.hasWorkingPeer(statuses)
                        && status.problem() != Problem.OFF_ON_SERVER);
    }
}
