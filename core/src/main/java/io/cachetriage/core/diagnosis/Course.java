package io.cachetriage.core.diagnosis;

import io.cachetriage.core.incident.Alternative;
import io.cachetriage.core.incident.BlindSpot;
import io.cachetriage.core.incident.Cause;
import io.cachetriage.core.incident.Confidence;
import io.cachetriage.core.incident.Culprits;
import io.cachetriage.core.incident.Evidence;
import io.cachetriage.core.incident.Impact;
import io.cachetriage.core.incident.Incident;
import io.cachetriage.core.incident.Kind;
import io.cachetriage.core.ledger.Ledger;
import io.cachetriage.core.observation.IdRange;
import io.cachetriage.core.rules.Carrier;
import io.cachetriage.core.rules.Finding;
import io.cachetriage.core.signal.Vitals;
import io.cachetriage.core.text.Slug;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
    private Instant lastActiveAt;
    private boolean confirmed;
    private boolean open = true;
    private int clearSeconds;
    private double rate;
    private double peakRate;
    private @Nullable Double share;
    private @Nullable Duration rebuildTime;
    private @Nullable IdRange ids;
    private List<Evidence> evidence = List.of();
    private List<Alternative> alternatives = List.of();
    private List<BlindSpot> blindSpots = List.of();

    /** @param recent the last seconds, newest first, of which the finding's signs cover the first few */
    Course(Kind kind, Finding first, List<Ledger> recent) {
        this.kind = kind;
        int signs = Math.max(1, Math.min(first.seconds(), recent.size()));
        lastActiveAt = recent.get(0).second().at();
        startedAt = recent.get(signs - 1).second().at().minusSeconds(1);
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
        Vitals vitals = Signals.of(ledger);
        if (rate >= peakRate) {
            peakRate = rate;
            evidence = Grounds.evidence(kind, vitals, ledger.comparison().normal());
        }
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

    Incident close() {
        open = false;
        return incident();
    }

    Incident incident() {
        Cause cause = causes.best().orElse(Cause.UNKNOWN);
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
                        ids),
                new Impact(rate, peakRate, share, curve.peakReads(), curve.peakThreads(), rebuildTime, curve.shape()),
                evidence,
                alternatives,
                blindSpots);
    }

    private void addCulprits(Finding finding) {
        double weight = Math.max(1, finding.rate());
        if (finding.cause() != Cause.UNKNOWN) {
            causes.add(finding.cause(), weight);
        }
        finding.keys().forEach(keys::add);
        finding.prefixes().forEach(prefixes::add);
        if (finding.ids() != null) {
            ids = finding.ids().including(ids);
        }
        Carrier carrier = finding.carrier();
        if (carrier != null) {
            queryClasses.add(carrier.fingerprint(), weight);
            if (carrier.meanTime() != null && queryClasses.top(1).contains(carrier.fingerprint())) {
                rebuildTime = carrier.meanTime();
            }
        }
    }
}
