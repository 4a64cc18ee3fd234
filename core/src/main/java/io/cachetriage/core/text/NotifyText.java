package io.cachetriage.core.text;

import io.cachetriage.core.diagnosis.incident.Culprits;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.notify.Delivery;
import io.cachetriage.core.notify.News;
import io.cachetriage.core.notify.Service;
import io.cachetriage.core.notify.Undelivered;
import io.cachetriage.core.notify.Webhook;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Sentences of notifications, and about their delivery. */
public final class NotifyText {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss xxx", Locale.ROOT);

    private final Messages messages;
    private final Figures figures;
    private final IncidentText incidents;

    public NotifyText(Wording wording) {
        messages = wording.messages();
        figures = wording.figures();
        incidents = wording.incidents();
    }

    /** The most needed line first, as a chat may cut the end off. */
    public List<String> lines(String profile, News news, ZoneId zone) {
        Incident incident = news.incident();
        Culprits culprits = incident.culprits();
        List<String> lines = new ArrayList<>();
        lines.add(messages.get("news", news.phase(), profile, incidents.headline(incident)));
        heldBack(news).ifPresent(lines::add);
        lines.add(incidents.verdict(incident));
        lines.add(messages.get("news.started", TIME.format(incident.startedAt().atZone(zone))));
        named("news.keys", culprits.keys().isEmpty() ? culprits.prefixes() : culprits.keys())
                .ifPresent(lines::add);
        lines.addAll(incidents.circumstances(incident));
        return lines;
    }

    public Optional<String> heldBack(News news) {
        return news.heldBack() == 0 ? Optional.empty() : Optional.of(messages.get("news.held-back", news.heldBack()));
    }

    public String test(Webhook webhook) {
        return messages.get("news.test", webhook.name());
    }

    public String name(Service service) {
        return messages.get("service", service);
    }

    /** Everything but its address and its secret. */
    public String describe(Webhook webhook) {
        String kinds = Slug.list(webhook.kinds());
        return messages.get(
                "webhook.listed",
                webhook.name(),
                name(webhook.service()),
                webhook.profiles().isEmpty() ? messages.get("webhook.every-watch") : messages.list(webhook.profiles()),
                kinds.isEmpty() ? messages.get("webhook.every-kind") : kinds,
                webhook.urlVariable().orElse(messages.get("webhook.in-file")));
    }

    public String describe(Delivery delivery) {
        String sentence = messages.get("delivery", delivery.result(), delivery.code());
        return delivery.retryAfter().isZero()
                ? sentence
                : messages.get("delivery.wait", sentence, figures.wholeSeconds(delivery.retryAfter()));
    }

    public String describe(Undelivered undelivered) {
        return messages.get(
                undelivered.willRetry() ? "undelivered.retrying" : "undelivered.lost",
                undelivered.webhook(),
                describe(undelivered.delivery()));
    }

    private Optional<String> named(String key, List<String> names) {
        return names.isEmpty() ? Optional.empty() : Optional.of(messages.get(key, messages.list(names)));
    }
}
