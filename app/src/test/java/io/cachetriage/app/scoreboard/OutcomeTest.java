package io.cachetriage.app.scoreboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.app.scoreboard.Label.TrueIncident;
import io.cachetriage.app.scoreboard.Outcome.Named;
import io.cachetriage.core.diagnosis.incident.Confidence;
import io.cachetriage.core.diagnosis.incident.Culprits;
import io.cachetriage.core.diagnosis.incident.Impact;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.incident.Shape;
import io.cachetriage.core.diagnosis.rules.Cause;
import io.cachetriage.core.diagnosis.rules.Kind;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutcomeTest {
    private static final Instant BEGAN = Instant.ofEpochSecond(1_000);
    private static final List<TrueIncident> TWO_AVALANCHES = List.of(
            new TrueIncident(Kind.AVALANCHE, Cause.MASS_EXPIRY, List.of("goods:7"), null),
            new TrueIncident(Kind.AVALANCHE, null, List.of("rule:7"), null));

    @Test
    void twoFaultsOfOneKindNeedAnIncidentEachInAnyOrder() {
        Named rules = named(Kind.AVALANCHE, "rule:*", 1);
        Outcome both = outcome(TWO_AVALANCHES, rules, named(Kind.AVALANCHE, "goods:*", 3));
        Outcome sameTwice = outcome(TWO_AVALANCHES, rules, named(Kind.AVALANCHE, "rule:*", 3));

        assertThat(both.cachesRight()).isTrue();
        assertThat(both.causesRight()).isTrue();
        assertThat(both.detection()).contains(Duration.ofSeconds(3));
        assertThat(sameTwice.kindsRight()).isTrue();
        assertThat(sameTwice.cachesRight()).isFalse();
        assertThat(outcome(TWO_AVALANCHES, rules).kindsRight()).isFalse();
        assertThat(outcome(TWO_AVALANCHES, rules).detection()).isEmpty();
    }

    @Test
    void anIncidentBeforeTheFaultIsWrong() {
        Outcome early = outcome(TWO_AVALANCHES.subList(0, 1), named(Kind.AVALANCHE, "goods:*", -1));

        assertThat(early.kindsRight()).isFalse();
        assertThat(early.detection()).isEmpty();
    }

    @Test
    void anyKindIsAFalseAlarmInAHarmlessRun() {
        assertThat(outcome(List.of(), named(Kind.UNEXPLAINED, "goods:*", 1)).falseAlarms())
                .hasSize(1);
    }

    private static Outcome outcome(List<TrueIncident> faults, Named... named) {
        Label label = new Label(false, faults, List.of("menu:main"));
        return new Outcome(new Trial("run", 1, BEGAN, Path.of("unread"), label, true), List.of(named), null, false);
    }

    private static Named named(Kind kind, String prefix, int second) {
        Instant at = BEGAN.plusSeconds(second);
        Incident incident = new Incident(
                prefix + second,
                kind,
                Cause.MASS_EXPIRY,
                Confidence.CONFIRMED,
                at,
                at,
                true,
                new Culprits(List.of(), List.of(prefix), null, null, List.of(), List.of(), null),
                new Impact(0, 0, null, null, null, null, Shape.SPIKE),
                List.of(),
                List.of(),
                List.of());
        return new Named(incident, at);
    }
}
