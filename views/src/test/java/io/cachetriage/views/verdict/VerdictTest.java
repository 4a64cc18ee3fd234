package io.cachetriage.views.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.core.alert.Alert;
import io.cachetriage.core.diagnosis.incident.BlindSpot;
import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.views.common.Note;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.fakes.Shop;
import org.junit.jupiter.api.Test;

class VerdictTest {
    private final Shop shop = new Shop();

    @Test
    void aCacheIncidentLeadsAndTheOthersComeBeforeAlertsAndBlindSpots() {
        shop.start(Kind.PENETRATION).next();
        shop.start(Kind.DATABASE).alert(Alert.Type.LOW_HIT_RATE, 0.6, 0.7).lose(BlindSpot.KEYS);

        Verdict verdict = verdict();

        assertThat(verdict.sign()).isEqualTo(Sign.PENETRATION);
        assertThat(verdict.isUrgent()).isTrue();
        assertThat(verdict.notes()).extracting(Note::sign).containsExactly(Sign.DATABASE, Sign.WARNING, Sign.UNSEEN);
    }

    @Test
    void isNotHealthyWhileALimitIsPassed() {
        assertThat(verdict().headline()).isEqualTo("Healthy");
        shop.alert(Alert.Type.REDIS_MEMORY, 0.95, 0.9);

        assertThat(verdict().sign()).isEqualTo(Sign.WARNING);
        assertThat(verdict().headline()).doesNotContain("Healthy");
    }

    @Test
    void saysOnceThatTheDatabaseCannotBeSeen() {
        shop.lose(BlindSpot.DATABASE);

        Verdict verdict = verdict();

        assertThat(verdict.sign()).isEqualTo(Sign.UNSEEN);
        assertThat(verdict.sentence())
                .contains(Note.of(BlindSpot.DATABASE, Shop.TEXTS).text());
        assertThat(verdict.notes()).isEmpty();
    }

    @Test
    void aClosedIncidentStaysInViewForAQuarterOfAnHour() {
        shop.start(Kind.BREAKDOWN).next();
        shop.stop(Kind.BREAKDOWN);

        Verdict soon = verdict();
        shop.play(900, snapshot -> {});

        assertThat(soon.isUrgent()).isFalse();
        assertThat(soon.incident().kind()).isEqualTo(Kind.BREAKDOWN);
        assertThat(soon.notes()).extracting(Note::sign).containsExactly(Sign.BREAKDOWN);
        assertThat(verdict().incident()).isNull();
    }

    private Verdict verdict() {
        return Verdict.of(shop.next(), Shop.TEXTS);
    }
}
