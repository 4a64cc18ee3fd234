package io.cachetriage.connectors.notify;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.core.diagnosis.incident.Confidence;
import io.cachetriage.core.diagnosis.incident.Culprits;
import io.cachetriage.core.diagnosis.incident.Impact;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.incident.Shape;
import io.cachetriage.core.diagnosis.rules.Cause;
import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.notify.Delivery;
import io.cachetriage.core.notify.News;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutboxTest {
    private static final Delivery DOWN = new Delivery(Delivery.Result.UNREACHABLE);
    private static final Delivery DONE = new Delivery(Delivery.Result.DELIVERED);

    private final Outbox outbox = new Outbox();
    private Duration now = Duration.ZERO;

    @Test
    void pausesDoubleUpToFiveMinutesAndThenEnd() {
        outbox.add(Samples.news(Kind.AVALANCHE, News.Phase.OPENED));
        List<Long> pauses = new ArrayList<>();
        while (attempt(DOWN)) {
            pauses.add(outbox.due(false).minus(now).toSeconds());
        }

        assertThat(pauses).hasSize(14).startsWith(2L, 4L, 8L).endsWith(300L);
        assertThat(outbox.isEmpty()).isTrue();
    }

    @Test
    void retryAfterHoldsEvenAtTheEnd() {
        outbox.add(Samples.news(Kind.AVALANCHE, News.Phase.OPENED));

        assertThat(attempt(new Delivery(Delivery.Result.RATE_LIMITED, "", Duration.ofSeconds(90))))
                .isTrue();
        assertThat(List.of(outbox.due(false), outbox.due(true))).containsOnly(Duration.ofSeconds(90));
    }

    @Test
    void anOutageEndsInTheLastStateAndACount() {
        for (int i = 0; i < 1000; i++) {
            outbox.add(Samples.news(Kind.AVALANCHE, i % 2 == 0 ? News.Phase.OPENED : News.Phase.CLOSED));
        }
        List<String> sent = new ArrayList<>();
        while (!outbox.isEmpty()) {
            sent.add(outbox.take().phase() + " " + outbox.take().heldBack());
            attempt(DONE);
        }

        assertThat(sent).containsExactly("OPENED 0", "CLOSED 998");
    }

    @Test
    void noMinuteHasMoreThanFifteenMessages() {
        List<Long> seconds = new ArrayList<>();
        for (int i = 0; i < 17; i++) {
            outbox.add(Samples.news(Kind.AVALANCHE, News.Phase.OPENED));
            attempt(DONE);
            seconds.add(now.toSeconds());
        }

        assertThat(seconds).startsWith(0L, 1L).endsWith(14L, 60L, 61L);
    }

    @Test
    void anOutageLosesNoCacheOfAKind() {
        List<String> caches = List.of("a:*", "b:*", "c:*", "d:*");
        for (String cache : caches) {
            Culprits culprits = new Culprits(List.of(), List.of(cache), null, null, List.of(), List.of(), null);
            Incident incident = new Incident(
                    cache,
                    Kind.AVALANCHE,
                    Cause.UNKNOWN,
                    Confidence.CONFIRMED,
                    Samples.NOW,
                    Samples.NOW,
                    true,
                    culprits,
                    new Impact(1, 1, null, null, null, null, Shape.UNKNOWN),
                    List.of(),
                    List.of(),
                    List.of());
            outbox.add(new News(Samples.NOW, News.Phase.OPENED, incident, 0));
        }
        List<String> sent = new ArrayList<>();
        while (!outbox.isEmpty()) {
            sent.add(outbox.take().incident().id());
            attempt(DONE);
        }
        assertThat(sent).isEqualTo(caches);
    }

    private boolean attempt(Delivery delivery) {
        now = outbox.due(false);
        outbox.take();
        return outbox.settle(delivery, now, false);
    }
}
