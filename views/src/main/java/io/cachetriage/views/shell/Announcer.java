package io.cachetriage.views.shell;

import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.notify.Forewarnings;
import io.cachetriage.core.notify.News;
import io.cachetriage.core.notify.NotificationThrottle;
import io.cachetriage.core.survey.KeyFinding;
import io.cachetriage.core.survey.KeyReport;
import io.cachetriage.core.text.FindingText;
import io.cachetriage.core.text.IncidentText;
import io.cachetriage.core.text.NotifyText;
import io.cachetriage.views.common.PlainText;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.ViewContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Gives notice of one live session's incidents, and of what its survey foretells, without floods. */
final class Announcer {
    private static final Duration PACE = Duration.ofSeconds(30);

    private final Notices notices;
    private final ViewContext context;
    private final String profile;
    private final Consumer<Incident> showIncident;
    private final Runnable showKeys;
    private final NotificationThrottle throttle = new NotificationThrottle(PACE);
    private final Forewarnings forewarnings = new Forewarnings();

    Announcer(
            Notices notices, ViewContext context, String profile, Consumer<Incident> showIncident, Runnable showKeys) {
        this.notices = notices;
        this.context = context;
        this.profile = profile;
        this.showIncident = showIncident;
        this.showKeys = showKeys;
    }

    void follow(Snapshot snapshot) {
        throttle.next(snapshot).forEach(this::announce);
        KeyReport keyspace = snapshot.keyspace();
        List<KeyFinding> foretold =
                keyspace == null ? List.of() : forewarnings.next(snapshot.at(), keyspace.findings());
        if (!foretold.isEmpty()) {
            announce(foretold.get(0), foretold.size() - 1, snapshot.at());
        }
    }

    private void announce(News news) {
        Incident incident = news.incident();
        IncidentText text = context.texts().wording().incidents();
        String kind = text.name(incident.kind());
        List<String> sentences = new ArrayList<>();
        if (!incident.open()) {
            sentences.add(context.texts()
                    .get("notice.lasted", context.texts().figures().wholeSeconds(incident.length())));
        }
        new NotifyText(context.texts().wording()).heldBack(news).ifPresent(sentences::add);
        sentences.add(text.verdict(incident));
        announce(
                incident.open() ? Sign.of(incident.kind()) : Sign.GOOD,
                incident.open()
                        ? context.texts()
                                .get("notice.opened", kind, context.texts().clock(incident.startedAt()))
                        : context.texts()
                                .get("notice.closed", kind, context.texts().clock(incident.lastActiveAt())),
                context.texts().wording().messages().sentences(sentences),
                () -> showIncident.accept(incident));
    }

    private void announce(KeyFinding finding, int more, Instant now) {
        String sentence = new FindingText(context.texts().wording()).reason(finding, now);
        announce(
                Sign.WARNING,
                context.texts()
                        .get(
                                "notice.foretold",
                                finding.type(),
                                context.texts().clock(Objects.requireNonNull(finding.at()))),
                more == 0 ? sentence : context.texts().get("notice.foretold.more", sentence, more),
                showKeys);
    }

    private void announce(Sign sign, String title, String sentence, Runnable onClick) {
        notices.announce(
                sign, context.texts().get("notice.on-profile", title, PlainText.oneLine(profile)), sentence, onClick);
    }
}
