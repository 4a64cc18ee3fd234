package io.cachetriage.views.common;

import io.cachetriage.core.diagnosis.incident.BlindSpot;
import io.cachetriage.core.model.observation.SourceStatus;

/** One sentence behind a sign. */
public record Note(Sign sign, String text) {
    public static Note of(SourceStatus status, Texts texts) {
        return new Note(Sign.of(status), texts.wording().status().describe(status));
    }

    public static Note of(BlindSpot blindSpot, Texts texts) {
        return new Note(Sign.UNSEEN, texts.wording().status().describe(blindSpot));
    }
}
