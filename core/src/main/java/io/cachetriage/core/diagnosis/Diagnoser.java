package io.cachetriage.core.diagnosis;

import io.cachetriage.core.alert.Alerts;
import io.cachetriage.core.diagnosis.baseline.SavedBaseline;
import io.cachetriage.core.diagnosis.incident.IncidentEvent;
import io.cachetriage.core.diagnosis.ledger.Baseline;
import io.cachetriage.core.diagnosis.ledger.Comparison;
import io.cachetriage.core.diagnosis.ledger.Figure;
import io.cachetriage.core.diagnosis.ledger.Ledger;
import io.cachetriage.core.diagnosis.ledger.Second;
import io.cachetriage.core.diagnosis.ledger.Summariser;
import io.cachetriage.core.diagnosis.metrics.Vitals;
import io.cachetriage.core.diagnosis.rules.Answer;
import io.cachetriage.core.diagnosis.rules.AvalancheRule;
import io.cachetriage.core.diagnosis.rules.BreakdownRule;
import io.cachetriage.core.diagnosis.rules.DatabaseRule;
import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.diagnosis.rules.PenetrationRule;
import io.cachetriage.core.diagnosis.rules.Recent;
import io.cachetriage.core.diagnosis.rules.Rule;
import io.cachetriage.core.diagnosis.rules.UnexplainedRule;
import io.cachetriage.core.model.observation.DatabaseReading;
import io.cachetriage.core.model.observation.Observation;
import io.cachetriage.core.model.observation.Seconds;
import io.cachetriage.core.model.observation.Source;
import io.cachetriage.core.target.AlertSettings;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns each observation into a snapshot. Time and incident ids come from the observations alone. */
public final class Diagnoser {
    private static final Duration LONGEST_TICK = Duration.ofSeconds(3);

    // Avalanche comes before breakdown, and the cache's rules before the database's: each may explain the next.
    private final List<Rule> rules = List.of(
            new PenetrationRule(), new AvalancheRule(), new BreakdownRule(), new DatabaseRule(), new UnexplainedRule());
    private final Summariser summariser = new Summariser();
    private final Baseline baseline = new Baseline();
    private final LeadIn leadIn = new LeadIn();
    private final Circumstances circumstances;
    private final IncidentTracker tracker;
    private final Deque<Ledger> ledgers = new ArrayDeque<>();
    private final Alerts alerts;
    private HealthStatus outlook = HealthStatus.LEARNING;
    private boolean missedLastReading;

    public Diagnoser(AlertSettings alertSettings) {
        this(Setting.of(alertSettings));
    }

    public Diagnoser(Setting setting) {
        alerts = new Alerts(setting.alerts());
        circumstances = new Circumstances(setting);
        tracker = new IncidentTracker(circumstances::describe);
    }

    /** What another diagnoser must {@link #recall} to take over from the latest second on, if no incident was open before it. */
    public List<Recalled> leadIn() {
        return leadIn.seconds();
    }

    /** What is worth keeping for the next watch of this target, or for the next file of this one; null while too little is. */
    public @Nullable SavedBaseline baseline() {
        return null;
    }

    /** Learns from an earlier second without judging it. */
    public void recall(Recalled earlier) {
        Ledger ledger = account(earlier.observation());
        learn(earlier, ledger.second());
        alerts.next(earlier.observation().at(), Signals.of(ledger));
    }

    public Snapshot next(Observation observation) {
        Ledger ledger = account(observation);
        Second second = ledger.second();

        Map<Rule, Answer> answers = new LinkedHashMap<>();
        Set<Kind> open = tracker.openKinds();
        List<Ledger> recent = List.copyOf(ledgers);
        for (Rule rule : rules) {
            Answer answer = rule.answer(new Recent(recent, Set.copyOf(open)));
            answers.put(rule, answer);
            if (answer instanceof Answer.Firing) {
                open.add(rule.kind());
            }
        }
        boolean calm = open.isEmpty() && !answers.containsValue(Answer.Quiet.PENDING);
        learn(new Recalled(observation, calm), second);
        List<IncidentEvent> events = tracker.update(answers, recent);
        // Without a baseline every refill is on the ledger, though a calm second's are the normal ones.
        boolean allNormal = calm && !ledger.comparison().normal().known();
        Vitals vitals = Signals.of(allNormal ? new Ledger(ledger.comparison(), 0, 0, 0, 0, 0) : ledger);
        // One reading that is late or follows a counter reset does not blind the console.
        boolean hiccup = second.cache() == null
                && !second.failing(Source.REDIS)
                && !missedLastReading
                && calm
                && outlook != HealthStatus.INCIDENT;
        missedLastReading = second.cache() == null;
        outlook = hiccup ? outlook : outlook(ledger);
        return new Snapshot(
                observation.at(),
                outlook,
                vitals,
                tracker.incidents(),
                events,
                alerts.next(observation.at(), vitals),
                BlindSpots.of(ledger.comparison()),
                observation.sources(),
                slowLogThreshold(observation),
                Tables.keys(second),
                Tables.queries(second),
                NodeState.of(observation, second),
                List.of(),
                null,
                List.of(),
                List.of());
    }

    private Ledger account(Observation observation) {
        circumstances.note(observation);
        Second second = summariser.next(observation);
        if (tracker.openKinds().isEmpty()) {
            baseline.forgetIfOutgrown(second);
        }
        Ledger ledger = Ledger.of(new Comparison(second, baseline.normal()), ledgers.peekFirst());
        remember(ledger);
        return ledger;
    }

    private void learn(Recalled recalled, Second second) {
        leadIn.add(recalled, second);
        if (recalled.calm()) {
            baseline.learn(second);
        }
    }

    /** A second in which Redis merely had nothing to compare with, as after a counter reset, breaks no streak. */
    private void remember(Ledger ledger) {
        Ledger last = ledgers.peekFirst();
        if (last != null) {
            if (Duration.between(last.second().at(), ledger.second().at()).compareTo(LONGEST_TICK) > 0) {
                ledgers.clear();
            } else if (last.second().cache() == null && !last.second().failing(Source.REDIS)) {
                ledgers.removeFirst();
            }
        }
        ledgers.addFirst(ledger);
        if (ledgers.size() > Recent.SECONDS) {
            ledgers.removeLast();
        }
    }

    private HealthStatus outlook(Ledger ledger) {
        Second second = ledger.second();
        if (!tracker.openKinds().isEmpty()) {
            return HealthStatus.INCIDENT;
        }
        if (second.cache() == null) {
            return HealthStatus.BLIND;
        }
        if (second.failing(Source.REDIS) || second.partOfDatabase() || second.nodesUnknown()) {
            return HealthStatus.INCOMPLETE;
        }
        if (second.get(Figure.READS) < Baseline.IDLE_READS) {
            return HealthStatus.IDLE;
        }
        if (!ledger.comparison().normal().known()) {
            return HealthStatus.LEARNING;
        }
        return second.databaseSeen() ? HealthStatus.HEALTHY : HealthStatus.PARTIAL;
    }

    static @Nullable Duration slowLogThreshold(Observation observation) {
        return observation.databases().values().stream()
                .map(DatabaseReading::slowLogSeconds)
                .filter(Objects::nonNull)
                .findFirst()
                .map(Seconds::toDuration)
                .orElse(null);
    }
}
