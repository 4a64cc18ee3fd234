package io.cachetriage.core.text;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.incident.Incident;
import io.cachetriage.core.login.Question;
import io.cachetriage.core.signal.Signal;
import java.util.Locale;
import java.util.ResourceBundle;

/** The way in to every sentence that both faces share. */
public final class Wording {
    private final Messages messages;
    private final Messages fixMessages;
    private final Figures figures;

    public Wording(Locale locale) {
        messages = new Messages(ResourceBundle.getBundle("io.cachetriage.core.text.messages", locale), locale);
        fixMessages = new Messages(ResourceBundle.getBundle("io.cachetriage.core.text.fixes", locale), locale);
        figures = new Figures(messages, locale);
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
        return new FixText(fixMessages, figures, this::sentence);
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
        Messages bundle = fixMessages.has("problem." + Slug.of(failure.problem())) ? fixMessages : messages;
        return bundle.get("problem", failure.problem(), failure.facts().toArray());
    }
}
