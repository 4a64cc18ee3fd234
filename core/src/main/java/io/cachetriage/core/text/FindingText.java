package io.cachetriage.core.text;

import io.cachetriage.core.diagnosis.metrics.Unit;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.observation.Seconds;
import io.cachetriage.core.survey.Ground;
import io.cachetriage.core.survey.KeyFinding;
import io.cachetriage.core.survey.KeyReport;
import io.cachetriage.core.survey.Limits;
import io.cachetriage.core.survey.Measure;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Sentences about the keyspace. */
public final class FindingText {
    private final Messages messages;
    private final Figures figures;

    public FindingText(Wording wording) {
        messages = wording.messages();
        figures = wording.figures();
    }

    public String name(KeyFinding.Type type) {
        return messages.get("key-finding", type);
    }

    /** One sentence with its numbers. */
    public String reason(KeyFinding finding, Instant now) {
        Instant at = Objects.requireNonNullElse(finding.at(), now);
        List<Object> arguments = new ArrayList<>(List.of(
                finding.prefix(),
                finding.count(),
                finding.keys().isEmpty() ? finding.prefix() : finding.keys().get(0),
                figures.wholeSeconds(Duration.between(now, at).abs())));
        measures(finding.ground()).forEach(measure -> arguments.add(figure(finding, measure)));
        return messages.get(
                "key-reason." + Slug.of(finding.ground()) + variant(finding, at.isBefore(now)), arguments.toArray());
    }

    public String mend(KeyFinding finding) {
        return messages.get("key-mend", finding.ground());
    }

    /** Whole, sampled with its error, or why there is no survey. */
    public String coverage(KeyReport report) {
        if (!report.surveyed()) {
            return messages.get(
                    "survey.none",
                    cause("survey", Objects.requireNonNull(report.limits().survey())));
        }
        return report.error() == 0
                ? messages.get("survey.whole", report.keys())
                : messages.get(
                        "survey.sampled",
                        report.sampled(),
                        report.keys(),
                        figures.percent(Math.max(0.001, report.error())));
    }

    /** What the report cannot tell, and why: one sentence or two for each thing. */
    public List<String> caveats(KeyReport report) {
        Limits limits = report.limits();
        List<String> caveats = new ArrayList<>();
        if (limits.survey() != null && report.surveyed()) {
            caveats.add(messages.get("survey.outdated", cause("survey", limits.survey())));
        }
        if (limits.traffic() != null) {
            caveats.add(messages.get("survey.reads-unseen", cause("traffic", limits.traffic())));
        }
        limits.gaps().forEach(gap -> caveats.add(messages.get("survey-gap", gap)));
        return caveats;
    }

    private String cause(String subject, Problem problem) {
        String key = subject + "-cause." + Slug.of(problem);
        return messages.get(messages.has(key) ? key : subject + "-cause.other");
    }

    private static String variant(KeyFinding finding, boolean past) {
        return switch (finding.type()) {
            case EXPIRY_CLIFF -> past ? ".past" : finding.figure(Measure.CAPACITY) == null ? "" : ".capacity";
            case HOT_KEY_EXPIRING -> past ? ".past" : finding.figure(Measure.REBUILD) == null ? "" : ".rebuild";
            default -> "";
        };
    }

    /** The sentence's arguments from the fifth on. */
    private static List<Measure> measures(Ground ground) {
        return switch (ground) {
            case CLIFF, CLIFF_READS_UNSEEN -> List.of(Measure.SPAN, Measure.DATABASE_READS, Measure.CAPACITY);
            case HOT_KEY -> List.of(Measure.READS, Measure.SHARE, Measure.REBUILD);
            case BIG, EVICTABLE_COUNTERS, EVICTABLE_LOGINS -> List.of(Measure.MEMORY, Measure.MEMORY_LIMIT);
            case TTL_LONGER, TTL_SHORTER, TTL_MISSING, TTL_UNDECLARED, MARKERS_LONG_LIVED ->
                List.of(Measure.TTL, Measure.TTL_LIMIT);
            case TTL_TOO_SHORT_FOR_READS -> List.of(Measure.TTL, Measure.SHARE, Measure.DATABASE_READS);
            case UNREAD -> List.of(Measure.MEMORY, Measure.READS, Measure.WRITES);
            case MOSTLY_MISSES -> List.of(Measure.HIT_RATE);
            case MARKERS_MANY -> List.of(Measure.SHARE);
            case UNREGISTERED, ENDLESS_LOCK -> List.of();
        };
    }

    /** The sentences name what a rate counts, so it comes without its unit. */
    private String figure(KeyFinding finding, Measure measure) {
        Double value = finding.figure(measure);
        if (measure == Measure.TTL && value != null) {
            return figures.wholeSeconds(Seconds.toDuration(value));
        }
        return figures.of(measure.unit() == Unit.PER_SECOND ? Unit.COUNT : measure.unit(), value);
    }
}
