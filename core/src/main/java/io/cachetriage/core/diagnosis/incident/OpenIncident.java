package io.cachetriage.core.diagnosis.incident;

import io.cachetriage.core.diagnosis.baseline.Normal;
import io.cachetriage.core.diagnosis.ledger.Ledger;
import io.cachetriage.core.diagnosis.metrics.Signals;
import io.cachetriage.core.diagnosis.metrics.Thresholds;
import io.cachetriage.core.diagnosis.metrics.Vitals;
import io.cachetriage.core.diagnosis.rules.Cause;
import io.cachetriage.core.diagnosis.rules.Client;
import io.cachetriage.core.diagnosis.rules.Finding;
import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.diagnosis.rules.RecentLedgers;
import io.cachetriage.core.diagnosis.rules.Suspects;
import io.cachetriage.core.model.observation.IdRange;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One open incident, as its findings have added up so far. */
final class OpenIncident {
    private static final int MOST_NAMED = 8;

    private final String id;
    private final Kind kind;
    private final Instant startedAt;
    private final Weights<Cause> causes = new Weights<>();
    private final Weights<String> keys = new Weights<>();
    private final Weights<String> prefixes = new Weights<>();
    private final Weights<String> affected = new Weights<>();
    private final Weights<String> queryClasses = new Weights<>();
    private final LoadCurve curve = new LoadCurve();
    private final WorstValues worst = new WorstValues();
    private final Normal normal;
    private Instant lastActiveAt;
    private boolean originSeen;
    private boolean confirmed;
    private boolean open = true;
    private int clearTicks;
    private int causesSeen;
    private double rate;
    private double peakRate;
    private @Nullable Double share;
    private @Nullable Duration rebuildTime;
    private @Nullable IdRange ids;
    private @Nullable String command;
    private List<Client> clients = List.of();
    private List<Evidence> evidence = List.of();
    private List<Alternative> alternatives = List.of();
    private List<BlindSpot> blindSpots = List.of();
    private Map<String, String> owners = Map.of();
    private List<Precursor> precursors = List.of();

    OpenIncident(String id, Finding first, RecentLedgers recent) {
        this.id = id;
        kind = first.kind();
        lastActiveAt = recent.newest().tick().at();
        startedAt = startOf(first, recent);
        normal = recent.newest().comparison().normal();
        // Keys may have gone a moment before anyone missed them.
        List<Ledger> signs = recent.last(first.ticks() + 1).toList();
        signs.forEach(ledger -> worst.add(new Vitals(Signals.of(ledger.tick()))));
        for (int i = Math.min(first.ticks(), signs.size()) - 1; i > 0; i--) {
            curve.add(signs.get(i));
        }
    }

    /** A silence of Redis may be longer than the ticks that are kept. */
    static Instant startOf(Finding finding, RecentLedgers recent) {
        List<Ledger> signs = recent.last(Math.max(1, finding.ticks())).toList();
        return signs.get(signs.size() - 1).tick().at().minusSeconds(1L + Math.max(0, finding.ticks() - signs.size()));
    }

    Kind kind() {
        return kind;
    }

    /**
     * Whether a finding is more of this fault. One whose origin was seen in other caches is not, unless it began at the same
     * time and in the same way.
     */
    boolean takes(Finding finding, RecentLedgers recent) {
        Set<String> caches = finding.suspects().prefixes().keySet();
        List<String> own = prefixes.top(MOST_NAMED);
        boolean together =
                Duration.between(startedAt, startOf(finding, recent)).toSeconds() <= Thresholds.CONFIRMING_TICKS
                        && (kind != Kind.AVALANCHE || finding.cause() == cause());

        return finding.kind() == kind
                && (!finding.ownOrigin()
                        || own.isEmpty()
                        || caches.isEmpty()
                        || together
                        || isOfAllCaches()
                        || caches.stream().anyMatch(prefixes::contains));
    }

    void advance(Finding finding, Ledger ledger, Vitals vitals, Map<Kind, Alternative.Standing> standings) {
        boolean sameTick = lastActiveAt.equals(ledger.tick().at()) && !evidence.isEmpty();
        clearTicks = 0;
        lastActiveAt = ledger.tick().at();
        confirmed |= finding.corroborated()
                && (kind == Kind.REDIS || ledger.comparison().normal().seen());
        rate = sameTick ? rate + finding.rate() : finding.rate();
        if (!sameTick) {
            curve.add(ledger);
        }
        addSuspects(finding);
        peakRate = Math.max(peakRate, rate);
        worst.add(vitals);
        evidence = EvidenceSelector.evidence(kind, cause(), worst.vitals(), normal);
        // A stampede's last stores may come a second after its reads, which would understate its share.
        Double shareNow = EvidenceSelector.shareOfDbReads(kind, vitals);
        share = kind == Kind.BREAKDOWN && share != null
                ? Double.valueOf(Math.max(share, Objects.requireNonNullElse(shareNow, 0.0)))
                : shareNow;
        alternatives = EvidenceSelector.alternatives(kind, vitals, standings);
        blindSpots = BlindSpots.of(ledger);
    }

    /** Counts a clear tick, and says whether there have been enough in a row. Stampedes and expiries come in waves. */
    boolean isOverAfterClearTick() {
        curve.pause();
        return ++clearTicks >= Thresholds.CLOSING_TICKS * (kind == Kind.BREAKDOWN || kind == Kind.AVALANCHE ? 2 : 1);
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
        List<String> namedKeys =
                kind == Kind.BREAKDOWN || cause == Cause.REPEATED_IDS ? keys.top(MOST_NAMED) : List.of();
        List<String> namedPrefixes = prefixes.top(MOST_NAMED);
        return new Incident(
                id,
                kind,
                cause,
                confirmed ? Confidence.CONFIRMED : Confidence.SUSPECTED,
                startedAt,
                lastActiveAt,
                open,
                new Culprits(
                        namedKeys,
                        namedPrefixes,
                        queryClasses.best().orElse(null),
                        ids,
                        affected.top(2 * MOST_NAMED).stream()
                                .filter(name ->
                                        !namedKeys.contains(name) && !namedPrefixes.contains(name) && !isOfAllCaches())
                                .limit(MOST_NAMED)
                                .toList(),
                        clients,
                        command),
                new Impact(
                        rate, peakRate, share, curve.peakReads(), curve.peakThreads(), rebuildTime, curve.shape(kind)),
                evidence,
                alternatives,
                blindSpots,
                owners,
                precursors);
    }

    private boolean isOfAllCaches() {
        return EnumSet.of(Cause.COLD_START, Cause.EVICTION, Cause.CACHE_DOWN).contains(cause());
    }

    private Cause cause() {
        return causes.best().orElse(Cause.UNKNOWN);
    }

    private void addSuspects(Finding finding) {
        Suspects suspects = finding.suspects();
        // What goes on after an origin was seen, in other caches and without one of its own, is a side effect.
        boolean sideEffect = originSeen
                && !finding.ownOrigin()
                && suspects.prefixes().keySet().stream().noneMatch(prefixes::contains);
        suspects.affected().forEach(name -> affected.add(name, 1));
        if (sideEffect) {
            (kind == Kind.BREAKDOWN ? suspects.keys() : suspects.prefixes())
                    .keySet()
                    .forEach(name -> affected.add(name, 1));
            return;
        }
        boolean mayName = finding.ownOrigin() || !originSeen;
        suspects.prefixes()
                .forEach((name, weight) ->
                        (mayName || prefixes.contains(name) ? prefixes : affected).add(name, mayName ? weight : 0));
        suspects.keys().forEach(keys::add);
        originSeen |= finding.ownOrigin() || kind == Kind.BREAKDOWN;
        addCause(finding);
        if (suspects.ids() != null) {
            ids = suspects.ids().including(ids);
        }
        if (suspects.queryClass() != null && (mayName || queryClasses.best().isEmpty())) {
            queryClasses.add(suspects.queryClass(), Math.max(1, finding.rate()));
        }
        rebuildTime = suspects.rebuildTime() == null ? rebuildTime : suspects.rebuildTime();
        command = suspects.command() == null ? command : suspects.command();
        clients = suspects.clients().isEmpty() ? clients : suspects.clients();
    }

    /** A penetration's ids take a while to show their habit, and a silence to show its reason. Elsewhere the first cause sets off the rest. */
    private void addCause(Finding finding) {
        if (finding.cause() != Cause.UNKNOWN) {
            causesSeen++;
            causes.add(
                    finding.cause(),
                    switch (kind) {
                        case PENETRATION -> 1;
                        case REDIS -> finding.cause() == Cause.UNREACHABLE ? Double.MIN_NORMAL : 1;
                        default -> Math.max(1, finding.rate()) / Math.pow(causesSeen, 2);
                    });
        }
    }
}
