package io.cachetriage.views.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.Offers;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.Selection;
import io.cachetriage.core.registry.Role;
import io.cachetriage.core.survey.ExpirySlot;
import io.cachetriage.core.survey.Ground;
import io.cachetriage.core.survey.HotKey;
import io.cachetriage.core.survey.KeyFinding;
import io.cachetriage.core.survey.KeyReport;
import io.cachetriage.core.survey.Limits;
import io.cachetriage.core.survey.PatternFacts;
import io.cachetriage.views.fakes.Shop;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KeysScreenTest extends WindowFixture {
    private static final FixRequest SPREAD = new FixRequest.Spread(new Selection.Matching("goods:*"), null);
    private static final FixRequest RENEW = Offers.forHotKey("home:page");
    private static final Instant CLIFF = Shop.START.plusSeconds(256);
    private static final KeyReport REPORT = new KeyReport(
            Shop.START,
            20_001,
            20_001,
            0,
            List.of(new PatternFacts(
                    "goods:*", Role.CACHE, "shop", 20_000, 2L << 20, 200L, 0, Duration.ofMinutes(5), 600.0, null)),
            List.of(new ExpirySlot(CLIFF, Duration.ofSeconds(1), 20_000, 600.0)),
            List.of(new HotKey(
                    "home:page", "home:page", null, 300, 0.3, Shop.START.plusSeconds(96), Duration.ofMillis(400))),
            List.of(
                    new KeyFinding(
                            KeyFinding.Type.EXPIRY_CLIFF,
                            "goods:*",
                            "shop",
                            List.of(Shop.ODD_KEY),
                            20_000,
                            CLIFF,
                            SPREAD,
                            Ground.CLIFF,
                            Map.of()),
                    new KeyFinding(
                            KeyFinding.Type.HOT_KEY_EXPIRING,
                            "home:page",
                            null,
                            List.of("home:page"),
                            1,
                            Shop.START.plusSeconds(96),
                            RENEW,
                            Ground.HOT_KEY,
                            Map.of())),
            Limits.NONE);

    @Test
    void theOverviewCountsDownToTheCliffOneClickFromSpread() {
        watch();
        expect("#tile-cliff", "not surveyed");
        publish(REPORT);
        expect("#tile-cliff", "4:10", "20,000 goods:*");
        publish(REPORT);
        expect("#tile-cliff", "4:09");

        click("#spread-cliff");
        eventually(() -> assertThat(session.fixes.previewed).containsExactly(SPREAD));
    }

    @Test
    void theKeysScreenGivesEachFindingItsReasonAndItsFix() {
        watch();
        click("#go-keys");
        publish(KeyReport.failed(Shop.START, Problem.COMMAND_DENIED));
        expect("#no-survey", "denies SCAN");

        publish(REPORT);
        expect("#finding", "In 4 min 9 s, 20,000 goods:* keys expire", "jitter", "\\u000a<b>");
        expect("#patterns", "goods:*", "shop", "20,000", "2 MB");
        expect("#hot-keys", "home:page", "30%", "1:29", "400 ms");

        click("Hot key expiring");
        expect("#finding", "home:page expires");
        click("#finding-fix");
        eventually(() -> assertThat(session.fixes.previewed).containsExactly(RENEW));
    }

    private void publish(KeyReport report) {
        interact(() -> session.publish(shop.next().with(List.of(), report)));
    }
}
