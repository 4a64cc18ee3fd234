package io.cachetriage.views.common;

import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.observation.Source;
import io.cachetriage.core.model.observation.SourceStatus;
import io.cachetriage.themes.Tone;
import org.kordamp.ikonli.feather.Feather;

/** A colour with its icon. They always come together, so that colour never speaks alone. */
public enum Sign {
    PENETRATION(Tone.PENETRATION, Feather.CROSSHAIR),
    BREAKDOWN(Tone.BREAKDOWN, Feather.ZAP),
    AVALANCHE(Tone.AVALANCHE, Feather.TRENDING_DOWN),
    REDIS(Tone.REDIS, Feather.LAYERS),
    DATABASE(Tone.DATABASE, Feather.DATABASE),
    UNEXPLAINED(Tone.UNEXPLAINED, Feather.HELP_CIRCLE),
    GOOD(Tone.GOOD, Feather.CHECK_CIRCLE),
    WARNING(Tone.WARNING, Feather.ALERT_TRIANGLE),
    BAD(Tone.BAD, Feather.X_OCTAGON),
    UNSEEN(Tone.NEUTRAL, Feather.EYE_OFF),
    OFF(Tone.NEUTRAL, Feather.MINUS_CIRCLE),
    WAITING(Tone.NEUTRAL, Feather.CLOCK),
    LOCKED(Tone.WARNING, Feather.LOCK),
    CHANGE(Tone.ACCENT, Feather.EDIT_3),
    INFO(Tone.NEUTRAL, Feather.INFO);

    private final Tone tone;
    private final Feather icon;

    Sign(Tone tone, Feather icon) {
        this.tone = tone;
        this.icon = icon;
    }

    public static Sign of(Kind kind) {
        return switch (kind) {
            case PENETRATION -> PENETRATION;
            case BREAKDOWN -> BREAKDOWN;
            case AVALANCHE -> AVALANCHE;
            case REDIS -> REDIS;
            case DATABASE -> DATABASE;
            case UNEXPLAINED -> UNEXPLAINED;
        };
    }

    /** A lost server is bad; a source that only adds detail is at worst a warning. */
    public static Sign of(SourceStatus status) {
        if (status.works()) {
            return GOOD;
        }
        if (status.problem() == Problem.SWITCHED_OFF || status.problem() == Problem.OFF_ON_SERVER) {
            return OFF;
        }
        return status.source() == Source.REDIS || status.source() == Source.MYSQL ? BAD : WARNING;
    }

    public Tone tone() {
        return tone;
    }

    public Feather icon() {
        return icon;
    }
}
