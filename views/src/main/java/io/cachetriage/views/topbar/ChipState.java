package io.cachetriage.views.topbar;

import io.cachetriage.core.observation.Source;
import io.cachetriage.core.observation.SourceStatus;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.target.Target;
import io.cachetriage.core.text.StatusText;
import io.cachetriage.views.common.Mark;
import io.cachetriage.views.common.Note;
import io.cachetriage.views.common.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a source's chip says, and the sentences behind it. */
record ChipState(Mark mark, String text, List<Note> details) {
    // A lookup takes well under a millisecond, so any real threshold hides the reads that matter here.
    private static final Duration LOGS_EVERYTHING = Duration.ofMillis(1);

    static ChipState of(
            Source source, Profile profile, List<SourceStatus> statuses, @Nullable Duration threshold, Texts texts) {
        StatusText wording = texts.wording().status();
        String name = wording.name(source);
        if (!isGiven(source, profile.target())) {
            return new ChipState(
                    Mark.OFF,
                    texts.get("chip.not-set", name),
                    List.of(new Note(Mark.OFF, texts.get("chip.advice", source))));
        }
        SourceStatus own = statuses.stream()
                .filter(status -> status.source() == source)
                .findFirst()
                .orElse(null);
        if (own == null) {
            return new ChipState(
                    Mark.WAITING,
                    texts.get("chip.waiting", name),
                    List.of(new Note(Mark.WAITING, texts.get("chip.waiting.why"))));
        }
        List<Note> details = new ArrayList<>();
        statuses.stream()
                .filter(status -> chipOf(status.source()) == source)
                .forEach(status -> details.add(Note.of(status, texts)));
        if (source == Source.SLOW_LOG && own.works() && threshold != null) {
            String limit = texts.figures().duration(threshold);
            boolean hidesReads = threshold.compareTo(LOGS_EVERYTHING) >= 0;
            if (hidesReads) {
                details.add(new Note(Mark.WARNING, texts.get("chip.threshold.why", limit)));
            }
            return new ChipState(
                    hidesReads ? Mark.WARNING : Mark.GOOD, texts.get("chip.threshold", name, limit), details);
        }
        return new ChipState(Mark.of(own), texts.get("chip.state", name, wording.brief(own)), details);
    }

    private static boolean isGiven(Source source, Target target) {
        return switch (source) {
            case MYSQL -> target.mysql() != null;
            case SLOW_LOG -> target.slowLog() != null;
            default -> true;
        };
    }

    private static Source chipOf(Source source) {
        return source == Source.DIGESTS || source == Source.PROCESS_LIST ? Source.MYSQL : source;
    }
}
