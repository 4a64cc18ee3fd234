package io.cachetriage.views.topbar;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.observation.Source;
import io.cachetriage.core.model.observation.SourceStatus;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.target.Target;
import io.cachetriage.views.common.Note;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.fakes.Shop;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChipStateTest {
    @Test
    void theSlowLogWarnsOfAThresholdThatHidesLookups() {
        ChipState high = chip(Source.SLOW_LOG, Shop.PROFILE, Shop.ALL_WORKING, Duration.ofSeconds(10));

        assertThat(high.text()).isEqualTo("Slow log: threshold 10 s");
        assertThat(high.sign()).isEqualTo(Sign.WARNING);
        assertThat(chip(Source.SLOW_LOG, Shop.PROFILE, Shop.ALL_WORKING, Duration.ZERO)
                        .sign())
                .isEqualTo(Sign.GOOD);
    }

    @Test
    void theMysqlChipHoldsTheSourcesThatComeThroughIt() {
        List<SourceStatus> statuses = List.of(
                Shop.status(Source.REDIS, Problem.REFUSED),
                Shop.status(Source.MYSQL, null),
                Shop.status(Source.DIGESTS, Problem.DENIED));

        assertThat(chip(Source.MYSQL, Shop.PROFILE, statuses, null).details())
                .extracting(Note::sign)
                .containsExactly(Sign.GOOD, Sign.WARNING);
        assertThat(chip(Source.REDIS, Shop.PROFILE, statuses, null).text()).isEqualTo("Redis: refused");
    }

    @Test
    void aSourceThatIsNotSetDiffersFromOneWithoutAReading() {
        Profile redisOnly = Profile.of(new Target(Shop.PROFILE.target().redis(), null, null));

        assertThat(chip(Source.MYSQL, redisOnly, List.of(), null).text()).isEqualTo("MySQL: not set");
        assertThat(chip(Source.MYSQL, Shop.PROFILE, List.of(), null).text()).isEqualTo("MySQL: no reading");
    }

    @Test
    void trackingSharesTheChipOfKeySampling() {
        ChipState chip = chip(
                Source.KEY_SAMPLING,
                Shop.PROFILE,
                List.of(Shop.status(Source.KEY_SAMPLING, Problem.DENIED), Shop.status(Source.KEY_TRACKING, null)),
                null);
        assertThat(chip.text()).isEqualTo("Key sampling: changed keys only");
        assertThat(chip.details()).extracting(Note::sign).containsExactly(Sign.WARNING, Sign.GOOD);
    }

    private static ChipState chip(Source source, Profile profile, List<SourceStatus> statuses, Duration threshold) {
        return ChipState.of(source, profile, statuses, threshold, Shop.TEXTS);
    }
}
