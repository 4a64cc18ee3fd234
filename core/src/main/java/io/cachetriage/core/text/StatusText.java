package io.cachetriage.core.text;

import io.cachetriage.core.alert.Alert;
import io.cachetriage.core.diagnosis.HealthStatus;
import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.diagnosis.incident.BlindSpot;
import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.core.diagnosis.metrics.Unit;
import io.cachetriage.core.diagnosis.metrics.Vitals;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.observation.Source;
import io.cachetriage.core.model.observation.SourceStatus;
import io.cachetriage.core.target.RemoteLog;

/** Sentences about the overall state, the sources and the plain alerts. */
public final class StatusText {
    private final Messages messages;
    private final Figures figures;

    StatusText(Messages messages, Figures figures) {
        this.messages = messages;
        this.figures = figures;
    }

    public String headline(HealthStatus outlook) {
        return messages.get("outlook", outlook);
    }

    /** What stands behind the headline: the present figures, or why there are none. */
    public String summary(Snapshot snapshot) {
        Vitals vitals = snapshot.vitals();
        if (vitals.get(Signal.CACHE_READS) == null) {
            return snapshot.sources().stream()
                    .filter(status -> status.source() == Source.REDIS && !status.works())
                    .map(status -> messages.get("summary.reconnecting", describe(status)))
                    .findFirst()
                    .orElse(messages.get("summary.waiting"));
        }
        String cache = snapshot.outlook() == HealthStatus.IDLE
                ? messages.get("summary.idle")
                : messages.get(
                        "summary.cache",
                        figures.of(Unit.SHARE, vitals.get(Signal.HIT_RATE)),
                        figures.of(Unit.COUNT, vitals.get(Signal.CACHE_READS)));
        Double dbReads = vitals.get(Signal.DB_READS);
        return messages.sentences(
                cache,
                dbReads == null
                        ? describe(BlindSpot.DATABASE)
                        : messages.get("summary.database", figures.number(Math.rint(dbReads))));
    }

    /** What is missing, what that costs and how to get it. */
    public String describe(BlindSpot blindSpot) {
        return messages.get("blind", blindSpot);
    }

    public String name(Source source) {
        return messages.get("source", source);
    }

    /** A word or two, such as "connected" or "timed out". */
    public String brief(SourceStatus status) {
        Problem problem = status.problem();
        return problem == null ? messages.get("brief.works") : messages.get("brief", problem);
    }

    /** One sentence: what the source gives, or why it does not and the mend. */
    public String describe(SourceStatus status) {
        Problem problem = status.problem();
        if (problem == null) {
            return messages.get("gives", status.source(), status.address());
        }
        String specific = "problem." + Slug.of(problem) + "." + Slug.of(status.source());
        if (messages.has(specific)) {
            return messages.get(specific, name(status.source()), status.address());
        }

        return status.source() == Source.SLOW_LOG && !status.address().equals(new RemoteLog.Table().toString())
                ? messages.get("problem", problem, status.address())
                : messages.get("problem", problem, name(status.source()), status.address());
    }

    public String describe(Alert alert) {
        return messages.get("alert", alert.type(), figures.percent(alert.value()), figures.percent(alert.limit()));
    }
}
