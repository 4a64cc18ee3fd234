package io.cachetriage.connectors.notify;

import io.cachetriage.core.diagnosis.HealthStatus;
import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.diagnosis.incident.Confidence;
import io.cachetriage.core.diagnosis.incident.Culprits;
import io.cachetriage.core.diagnosis.incident.Impact;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.incident.Shape;
import io.cachetriage.core.diagnosis.metrics.Vitals;
import io.cachetriage.core.diagnosis.rules.Cause;
import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.model.observation.Observation;
import io.cachetriage.core.notify.News;
import io.cachetriage.core.notify.Service;
import io.cachetriage.core.notify.Webhook;
import io.cachetriage.core.watch.Watch;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Made-up incidents and webhooks. */
final class Samples {
    static final Instant NOW = Instant.ofEpochSecond(1_700_000_000);

    private Samples() {}

    static Webhook webhook(Service service, String url, String secret, String keyword) {
        return new Webhook("ops", service, url, secret, keyword, List.of(), Set.of());
    }

    static Incident incident(Kind kind, boolean open, String key) {
        return new Incident(
                kind + "-1",
                kind,
                Cause.UNKNOWN,
                Confidence.CONFIRMED,
                NOW.minusSeconds(42),
                NOW,
                open,
                new Culprits(List.of(key), List.of("goods:*"), null, null, List.of(), List.of(), null),
                new Impact(480, 510, 0.94, 530.0, 4.0, null, Shape.PLATEAU),
                List.of(),
                List.of(),
                List.of(),
                Map.of(key, "catalogue team"),
                List.of());
    }

    static News news(Kind kind, News.Phase phase) {
        return new News(NOW, phase, incident(kind, phase != News.Phase.CLOSED, "goods:7"), 0);
    }

    static void show(Watch.Listener listener, Incident... incidents) {
        listener.observed(
                new Observation(NOW, Map.of(), Map.of(), null, List.of(), List.of()),
                new Snapshot(
                        NOW,
                        HealthStatus.INCIDENT,
                        Vitals.NONE,
                        List.of(incidents),
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of(),
                        null,
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of(),
                        null,
                        List.of(),
                        List.of()));
    }
}
