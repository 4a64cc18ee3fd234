package io.cachetriage.core.diagnosis;

import io.cachetriage.core.diagnosis.incident.Alternative;
import io.cachetriage.core.diagnosis.incident.Culprits;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.incident.IncidentEvent;
import io.cachetriage.core.diagnosis.ledger.Ledger;
import io.cachetriage.core.diagnosis.rules.Answer;
import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.diagnosis.rules.Rule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Opens, updates and closes incidents from the rules' answers: at most one open of each kind. */
final class IncidentTracker {
    private static final int MOST_CLOSED = 200;

    private final Map<Kind, Course> open = new EnumMap<>(Kind.class);
    private final Deque<Incident> closed = new ArrayDeque<>();

    private final UnaryOperator<Incident> circumstances;

    IncidentTracker(UnaryOperator<Incident> circumstances) {
        this.circumstances = circumstances;
    }

    Set<Kind> openKinds() {
        Set<Kind> kinds = EnumSet.noneOf(Kind.class);
        kinds.addAll(open.keySet());
        return kinds;
    }

    /** @param recent the last seconds, newest first */
    List<IncidentEvent> update(Map<Rule, Answer> answers, List<Ledger> recent) {
        Map<Kind, Alternative.Standing> standings = standings(answers);
        List<IncidentEvent> events = new ArrayList<>();
        answers.forEach((rule, answer) -> {
            Course course = open.get(rule.kind());
            Incident before = course == null ? null : course.incident();
            if (answer instanceof Answer.Firing firing) {
                course = open.computeIfAbsent(rule.kind(), kind -> new Course(kind, firing.finding(), recent));
                course.advance(firing.finding(), recent.get(0), standings);
            }
            if (course == null) {
                return;
            }
            Incident after = course.describe(circumstances);
            if (before == null) {
                events.add(new IncidentEvent(IncidentEvent.Phase.OPENED, after));
            } else if (answer == Answer.Quiet.CLEAR && course.clearFor() >= rule.secondsToClose()) {
                events.add(new IncidentEvent(IncidentEvent.Phase.CLOSED, close(course)));
            } else if (isNews(before, after)) {
                events.add(new IncidentEvent(IncidentEvent.Phase.UPDATED, after));
            }
        });
        return List.copyOf(events);
    }

    /** Open ones first, and newest first within each group. */
    List<Incident> incidents() {
        Stream<Incident> current = open.values().stream()
                .map(Course::incident)
                .sorted(Comparator.comparing(Incident::startedAt).reversed());
        return Stream.concat(current, closed.stream()).toList();
    }

    private Incident close(Course course) {
        Incident incident = course.close();
        open.remove(incident.kind());
        closed.addFirst(incident);
        if (closed.size() > MOST_CLOSED) {
            closed.removeLast();
        }
        return incident;
    }

    private Map<Kind, Alternative.Standing> standings(Map<Rule, Answer> answers) {
        Map<Kind, Alternative.Standing> standings = new EnumMap<>(Kind.class);
        answers.forEach((rule, answer) -> {
            if (answer instanceof Answer.Firing || open.containsKey(rule.kind())) {
                standings.put(rule.kind(), Alternative.Standing.ALSO_OPEN);
            } else {
                standings.put(
                        rule.kind(),
                        answer == Answer.Quiet.CLEAR
                                ? Alternative.Standing.RULED_OUT
                                : Alternative.Standing.CANNOT_TELL);
            }
        });
        return standings;
    }

    private static boolean isNews(Incident before, Incident after) {
        Culprits old = before.culprits();
        Culprits now = after.culprits();
        return before.cause() != after.cause()
                || !before.owners().equals(after.owners())
                || !before.precursors().equals(after.precursors())
                || before.confidence() != after.confidence()
                || !Set.copyOf(old.keys()).equals(Set.copyOf(now.keys()))
                || !Set.copyOf(old.prefixes()).equals(Set.copyOf(now.prefixes()))
                || !Objects.equals(old.queryClass(), now.queryClass());
    }
}
