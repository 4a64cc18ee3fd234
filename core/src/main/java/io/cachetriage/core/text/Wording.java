package io.cachetriage.core.text;

import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.login.Question;
import java.util.List;
import java.util.Locale;

/** The way in to every sentence that both faces share. */
public final class Wording {
    private static final List<String> BUNDLES =
            List.of("messages", "fixes", "keyspace", "registry", "runs", "report", "notify", "joining");

    private final Locale locale;
    private final Messages messages;

    private final Figures figures;

    public Wording(Locale locale) {
        this.locale = Language.of(locale).locale();
        messages = new Messages(locale, "io.cachetriage.core.text", BUNDLES);
        figures = new Figures(messages, this.locale);
    }

    public Locale locale() {
        return locale;
    }

    public Messages messages() {
        return messages;
    }

    public Figures figures() {
        return figures;
    }

    public IncidentText incidents() {
        return new IncidentText(messages, figures);
    }

    public StatusText status() {
        return new StatusText(messages, figures);
    }

    public FixText fixes() {
        return new FixText(messages, figures, this::sentence);
    }

    public DoctorText doctor() {
        return new DoctorText(messages, status(), this::sentence);
    }

    public String question(Question question) {
        return messages.get("ask", question.type(), question.subject(), question.challenge());
    }

    public Runbook runbook(Incident incident) {
        return Runbook.of(messages, incident);
    }

    public String name(Signal signal) {
        return messages.get("signal", signal);
    }

    /** One sentence with the cause and the mend. */
    public String sentence(Failure failure) {
        return messages.get("problem", failure.reason(), failure.facts().toArray());
    }
}
