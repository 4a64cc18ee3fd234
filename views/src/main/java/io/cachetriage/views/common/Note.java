package io.cachetriage.views.common;

import io.cachetriage.core.incident.BlindSpot;
import io.cachetriage.core.observation.SourceStatus;

/** One sentence behind a mark. */
public record Note(Mark mark, String text) {
    public static Note of(SourceStatus status, Texts texts) {
        return new Note(Mark.of(status), texts.wording().status().describe(status));
    }

    public static Note of(BlindSpot blindSpot, Texts texts) {
        return new Note(Mark.UNSEEN, texts.wording().status().describe(blindSpot));
    }
}
