package io.cachetriage.connectors.notify;

import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.model.observation.Observation;
import io.cachetriage.core.notify.News;
import io.cachetriage.core.notify.NotificationThrottle;
import io.cachetriage.core.notify.Webhook;
import io.cachetriage.core.watch.Watch;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** Tells the webhooks of one live watch's incidents. The watch's thread only hands news over. */
public final class Notifier implements Watch.Listener, AutoCloseable {
    private static final Duration PACE = Duration.ofMinutes(2);
    private static final Duration FLUSH = Duration.ofSeconds(3);

    private final Supplier<List<Webhook>> webhooks;
    private final Function<Webhook, Courier> hire;
    private final NotificationThrottle throttle = new NotificationThrottle(PACE);
    private final Map<Webhook, Courier> couriers = new HashMap<>();
    private final Object flushing = new Object();
    private boolean closed;

    /** @param webhooks those in force at the moment */
    Notifier(Supplier<List<Webhook>> webhooks, Function<Webhook, Courier> hire) {
        this.webhooks = webhooks;
        this.hire = hire;
    }

    @Override
    public void observed(Observation observation, Snapshot snapshot) {
        tell(() -> throttle.next(snapshot));
    }

    /** Tells what was held back and what is still open, and waits a few seconds at most. */
    @Override
    public void close() {
        // A second caller waits too: it may be the one that ends the process.
        synchronized (flushing) {
            List<Courier> last = dismiss();
            long start = System.nanoTime();
            last.forEach(Courier::hurry);
            last.forEach(courier -> courier.finish(FLUSH.minusNanos(System.nanoTime() - start)));
        }
    }

    private synchronized List<Courier> dismiss() {
        tell(throttle::end);
        closed = true;
        List<Courier> last = List.copyOf(couriers.values());
        couriers.clear();
        return last;
    }

    private synchronized void tell(Supplier<List<News>> source) {
        if (closed) {
            return;
        }
        List<Webhook> inForce = webhooks.get();
        couriers.forEach((webhook, courier) -> {
            if (!inForce.contains(webhook)) {
                courier.abandon();
            }
        });
        couriers.keySet().retainAll(inForce);
        for (News news : source.get()) {
            inForce.stream()
                    .filter(webhook -> webhook.covers(news.incident().kind()))
                    .forEach(webhook -> couriers.computeIfAbsent(webhook, hire).add(news));
        }
    }
}
