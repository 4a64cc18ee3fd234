package io.cachetriage.core.text;

import io.cachetriage.core.diagnosis.incident.Alternative;
import io.cachetriage.core.diagnosis.incident.Confidence;
import io.cachetriage.core.diagnosis.incident.Culprits;
import io.cachetriage.core.diagnosis.incident.Evidence;
import io.cachetriage.core.diagnosis.incident.Impact;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.incident.Precursor;
import io.cachetriage.core.diagnosis.incident.Shape;
import io.cachetriage.core.diagnosis.metrics.Unit;
import io.cachetriage.core.diagnosis.rules.Cause;
import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.model.observation.IdRange;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Sentences about an incident. */
public final class IncidentText {
    private static final int MOST_NAMED = 3;

    private final Messages messages;
    private final Figures figures;

    IncidentText(Messages messages, Figures figures) {
        this.messages = messages;
        this.figures = figures;
    }

    public String name(Kind kind) {
        return messages.get("kind", kind);
    }

    public String name(Cause cause) {
        return messages.get("cause", cause);
    }

    public String name(Confidence confidence) {
        return messages.get("confidence", confidence);
    }

    /** What the kind means, in one line. */
    public String definition(Kind kind) {
        return messages.get("definition", kind);
    }

    /** Such as "Penetration for 42 s" or "Suspected avalanche, lasted 8 s". */
    public String headline(Incident incident) {
        String name = incident.confidence() == Confidence.CONFIRMED
                ? name(incident.kind())
                : messages.get("suspected", incident.kind());
        return messages.get(
                incident.open() ? "headline.open" : "headline.closed", name, figures.wholeSeconds(incident.length()));
    }

    /** The verdict with its numbers: what happens, to which keys, why, and how much of the load it is. */
    public String verdict(Incident incident) {
        Impact impact = incident.impact();
        boolean atPeak = !incident.open() || incident.kind() == Kind.BREAKDOWN;
        String rate = figures.number(Math.rint(atPeak ? impact.peakRate() : impact.rate()));
        boolean skipsCache = incident.cause() == Cause.CACHE_DOWN || incident.cause() == Cause.CACHE_BYPASSED;
        List<String> sentences = new ArrayList<>();
        sentences.add(
                skipsCache
                        ? messages.get("verdict.uncached", rate)
                        : messages.get("verdict", incident.kind(), rate, subject(incident)));
        if (incident.cause() != Cause.UNKNOWN) {
            sentences.add(messages.get("because", incident.cause()));
        }
        IdRange ids = incident.culprits().ids();
        boolean keyKnown = !incident.culprits().keys().isEmpty();
        if (ids != null && ids.lowest() == ids.highest() && !keyKnown) {
            sentences.add(messages.get("verdict.id", Long.toString(ids.lowest())));
        } else if (ids != null && ids.lowest() != ids.highest() && incident.kind() == Kind.PENETRATION) {
            sentences.add(messages.get("verdict.ids", Long.toString(ids.lowest()), Long.toString(ids.highest())));
        }
        if (incident.kind() == Kind.BREAKDOWN && impact.rebuildTime() != null) {
            sentences.add(messages.get("verdict.rebuild", figures.duration(impact.rebuildTime())));
        }
        if (impact.shareOfDbReads() != null && incident.kind() != Kind.DATABASE) {
            sentences.add(messages.get("verdict.share", figures.percent(impact.shareOfDbReads())));
        }
        return messages.sentences(sentences);
    }

    /** Whose keys they are, and what happened just before: a sentence each. */
    public List<String> circumstances(Incident incident) {
        List<String> sentences = new ArrayList<>();
        List<String> owners = incident.ownerNames();
        if (!owners.isEmpty()) {
            sentences.add(messages.get("incident.owners", messages.list(owners), owners.size()));
        }
        for (Precursor precursor : incident.precursors()) {
            Duration lead = Duration.between(precursor.at(), incident.startedAt());
            sentences.add(
                    lead.toSeconds() < 1
                            ? messages.get("precursor.with", precursor.type(), precursor.subject())
                            : messages.get(
                                    "precursor.before",
                                    precursor.type(),
                                    precursor.subject(),
                                    figures.wholeSeconds(lead)));
        }
        return sentences;
    }

    /** The keys or prefixes in a few words, or that they are unknown. */
    public String subject(Incident incident) {
        Culprits culprits = incident.culprits();
        boolean aboutKeys = incident.kind() == Kind.BREAKDOWN || incident.cause() == Cause.REPEATED_IDS;
        List<String> names = aboutKeys && !culprits.keys().isEmpty() ? culprits.keys() : culprits.prefixes();
        if (names.isEmpty()) {
            return messages.get(incident.kind() == Kind.BREAKDOWN ? "subject.unknown-key" : "subject.unknown-keys");
        }
        String named = messages.list(names.subList(0, Math.min(MOST_NAMED, names.size())));
        return names.size() > MOST_NAMED ? messages.get("subject.more", named) : named;
    }

    public String describe(Shape shape) {
        return messages.get("shape", shape);
    }

    /** Why another kind is, or is not, ruled out. */
    public String describe(Alternative alternative) {
        String group = "alternative." + Slug.of(alternative.standing());
        return messages.get(
                group,
                alternative.kind(),
                figures.number(Math.rint(alternative.rate())),
                Math.rint(alternative.rate()));
    }

    public String describe(Evidence evidence) {
        Unit unit = evidence.signal().unit();
        return messages.get(
                "evidence",
                messages.get("signal", evidence.signal()),
                figures.of(unit, evidence.value()),
                figures.of(unit, evidence.normal()));
    }
}
