package io.cachetriage.core.diagnosis;

import io.cachetriage.core.diagnosis.incident.Alternative;
import io.cachetriage.core.diagnosis.incident.BlindSpot;
import io.cachetriage.core.diagnosis.incident.Confidence;
import io.cachetriage.core.diagnosis.incident.Culprits;
import io.cachetriage.core.diagnosis.incident.Evidence;
import io.cachetriage.core.diagnosis.incident.Impact;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.incident.Precursor;
import io.cachetriage.core.diagnosis.ledger.Ledger;
import io.cachetriage.core.diagnosis.ledger.Normal;
import io.cachetriage.core.diagnosis.ledger.PatternLoad;
import io.cachetriage.core.diagnosis.ledger.Second;
import io.cachetriage.core.diagnosis.metrics.Vitals;
import io.cachetriage.core.diagnosis.rules.Carrier;
import io.cachetriage.core.diagnosis.rules.Cause;
import io.cachetriage.core.diagnosis.rules.Finding;
import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.model.observation.IdRange;
import io.cachetriage.core.model.observation.KeyActivity;
import io.cachetriage.core.model.observation.Seconds;
import io.cachetriage.core.text.Slug;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One open incident, as its findings have added up so far. */
final class Course {
    private static final int MOST_NAMED = 8;
    private static final DateTimeFormatter ID_TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Kind kind;
    private final Instant startedAt;
    private final Weights<Cause> causes = new Weights<>();
    private final Weights<String> keys = new Weights<>();
    private final Weights<String> prefixes = new Weights<>();
    private final Weights<String> queryClasses = new Weights<>();
    private final LoadCurve curve = new LoadCurve();
    private final WorstValues worst = new WorstValues();
    private final Normal normal;
    private Instant lastActiveAt;
    private boolean confirmed;
    private boolean open = true;
    private int clearSeconds;
    private int causesSeen;
    private double rate;
    private double peakRate;
    private @Nullable Double share;
    private @Nullable Duration rebuildTime;
    private @Nullable IdRange ids;
    private List<Evidence> evidence = List.of();
    private List<Alternative> alternatives = List.of();
    private List<BlindSpot> blindSpots = List.of();
    private Map<String, String> owners = Map.of();
    private List<Precursor> precursors = List.of();

    /** @param recent the last seconds, newest first, of which the finding's signs cover the first few */
    Course(Kind kind, Finding first, List<Ledger> recent) {
        this.kind = kind;
        int signs = Math.max(1, Math.min(first.seconds(), recent.size()));
        lastActiveAt = recent.get(0).second().at();
        startedAt = recent.get(signs - 1).second().at().minusSeconds(1);
        normal = recent.get(0).comparison().normal();
        // Keys may have gone a moment before anyone missed them.
        recent.stream().limit(signs + 1L).forEach(ledger -> worst.add(Signals.of(ledger)));
        for (int i = signs - 1; i > 0; i--) {
            curve.add(recent.get(i));
        }
    }

    void advance(Finding finding, Ledger ledger, Map<Kind, Alternative.Standing> standings) {
        clearSeconds = 0;
        lastActiveAt = ledger.second().at();
        confirmed |= finding.corroborated() && ledger.comparison().normal().known();
        rate = finding.rate();
        curve.add(ledger);
        addCulprits(finding);
        noteRebuildTime(finding, ledger.second());
        Vitals vitals = Signals.of(ledger);
        peakRate = Math.max(peakRate, rate);
        worst.add(vitals);
        evidence = Grounds.evidence(kind, cause(), worst.vitals(), normal);
        // A stampede's last stores may come a second after its reads, which would understate its share.
        Double shareNow = Grounds.shareOfDbReads(kind, vitals);
        share = kind == Kind.BREAKDOWN && share != null && shareNow != null
                ? Double.valueOf(Math.max(share, shareNow))
                : shareNow;
        alternatives = Grounds.alternatives(kind, vitals, standings);
        blindSpots = BlindSpots.of(ledger.comparison());
    }

    /** Counts a clear second and says how many there have been in a row. */
    int clearFor() {
        curve.pause();
        return ++clearSeconds;
    }

    Incident describe(UnaryOperator<Incident> circumstances) {
        Incident described = circumstances.apply(incident());
        owners = described.owners();
        precursors = described.precursors();
        return described;
    }

    Incident close() {
        open = false;
        return incident();
    }

    Incident incident() {
        Cause cause = cause();
        boolean aboutKeys = kind == Kind.BREAKDOWN || cause == Cause.REPEATED_IDS;
        return new Incident(
                Slug.of(kind) + "-" + ID_TIME.format(startedAt),
                kind,
                cause,
                confirmed ? Confidence.CONFIRMED : Confidence.SUSPECTED,
                startedAt,
                lastActiveAt,
                open,
                new Culprits(
                        aboutKeys ? keys.top(MOST_NAMED) : List.of(),
                        prefixes.top(MOST_NAMED),
                        queryClasses.best().orElse(null),
                        ids,
                        List.of(),
                        List.of(),
                        null),
                new Impact(
                        rate, peakRate, share, curve.peakReads(), curve.peakThreads(), rebuildTime, curve.shape(kind)),
                evidence,
                alternatives,
                blindSpots,
                owners,
                precursors);
    }

    private Cause cause() {
        return causes.best().orElse(Cause.UNKNOWN);
    }

    private void addCulprits(Finding finding) {
        double weight = Math.max(1, finding.rate());
        if (finding.cause() != Cause.UNKNOWN) {
            // A penetration's ids take a while to show their habit. Elsewhere the first cause sets off the later ones.
            causesSeen++;
            causes.add(finding.cause(), kind == Kind.PENETRATION ? weight : weight / Math.pow(causesSeen, 2));
        }
        finding.keys().forEach(keys::add);
        finding.prefixes().forEach(prefixes::add);
        if (finding.ids() != null) {
            ids = finding.ids().including(ids);
        }
        Carrier carrier = finding.carrier();
        if (carrier != null) {
            queryClasses.add(carrier.fingerprint(), weight);
        }
    }

    /** The time from miss to store covers every query of a rebuild, so it comes before one class's mean. */
    private void noteRebuildTime(Finding finding, Second second) {
        Optional<Duration> sampled = (kind == Kind.BREAKDOWN
                        ? second.notableKeys().stream()
                                .filter(key -> keys.top(1).contains(key.key()))
                                .map(KeyActivity::rebuildSeconds)
                        : prefixes.top(1).stream()
                                .map(second.patterns()::get)
                                .filter(Objects::nonNull)
                                .map(PatternLoad::rebuildSeconds))
                .filter(Objects::nonNull)
                .findFirst()
                .map(Seconds::toDuration);
        Carrier carrier = finding.carrier();
        boolean carrierTimed = carrier != null
                && carrier.meanTime() != null
                && queryClasses.top(1).contains(carrier.fingerprint());
        if (sampled.isPresent() && (kind != Kind.PENETRATION || !carrierTimed)) {
            rebuildTime = sampled.get();
        } else if (carrier != null && carrierTimed) {
            rebuildTime = carrier.meanTime();
        }
    }
}
