package io.cachetriage.core.fix;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.core.diagnosis.incident.Confidence;
import io.cachetriage.core.diagnosis.incident.Culprits;
import io.cachetriage.core.diagnosis.incident.Impact;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.incident.Shape;
import io.cachetriage.core.diagnosis.rules.Cause;
import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.plan.Caution;
import io.cachetriage.core.fix.plan.FixKind;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.fix.plan.Selection;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.recipe.FixSettings;
import io.cachetriage.core.model.recipe.ShieldRecipe;
import io.cachetriage.core.model.recipe.TemplateRecipe;
import io.cachetriage.core.model.recipe.UrlRecipe;
import io.cachetriage.core.target.Address;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.target.Server;
import io.cachetriage.core.target.Target;
import io.cachetriage.core.text.FixText;
import io.cachetriage.core.text.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OffersTest {
    static final Profile BARE = Profile.of(new Target(
            Address.parse(Server.REDIS, "127.0.0.1:1"), Address.parse(Server.MYSQL, "me@127.0.0.1:1"), null));
    private static final Profile READY = BARE.withFixes(FixSettings.DEFAULT
            .withRecipe(new UrlRecipe("users", "SELECT 1", "http://127.0.0.1:1/{id}", Map.of(), "user:{id}"))
            .withRecipe(new TemplateRecipe(
                    "goods",
                    "SELECT 1",
                    "goods:{id}",
                    TemplateRecipe.Format.STRING,
                    "{body}",
                    Duration.ofHours(1),
                    false))
            .withRecipe(new ShieldRecipe("missing", "SELECT {id}", "goods:{id}", "", Bytes.utf8("NULL"))));
    private static final FixText TEXT = new Wording(Locale.ENGLISH).fixes();

    @ParameterizedTest
    @CsvSource({
        "PENETRATION, REPEATED_IDS, SHIELD, NO_SUCH_ROWS",
        "PENETRATION, RANDOM_IDS, '', IDS_DO_NOT_REPEAT",
        "BREAKDOWN, EXPIRED, KEEP_ALIVE RENEW WARM, NO_CLIFF",
        "BREAKDOWN, DELETED, WARM, VANISHED",
        "AVALANCHE, MASS_EXPIRY, WARM SPREAD RENEW, ROWS_EXIST",
        "BREAKDOWN, EVICTED, WARM, VANISHED",
        "REDIS, BLOCKED, '', REDIS_FAILING",
        "REDIS, UNREACHABLE, '', REDIS_DOWN",
        "AVALANCHE, INVALIDATED, WARM, VANISHED",
        "AVALANCHE, COLD_START, WARM, VANISHED",
        "AVALANCHE, EVICTION, '', MEMORY_FULL",
        "AVALANCHE, CACHE_DOWN, '', REDIS_DOWN",
        "DATABASE, LOCK_WAITS, '', NOT_THE_CACHE"
    })
    void anIncidentOffersWhatFitsAndSaysWhyNotTheRest(Kind kind, Cause cause, String helping, Offer.Fit firstAgainst) {
        List<Offer> offers = Offers.of(incident(kind, cause, "goods:7"), READY);

        assertThat(offers.stream()
                        .takeWhile(Offer::helps)
                        .map(offer -> offer.kind().name())
                        .collect(Collectors.joining(" ")))
                .isEqualTo(helping);
        assertThat(offers.stream().dropWhile(Offer::helps).map(Offer::fit)).startsWith(firstAgainst);
        assertThat(offers)
                .extracting(Offer::kind)
                .contains(
                        FixKind.WARM,
                        FixKind.RENEW,
                        FixKind.SPREAD,
                        FixKind.SHIELD,
                        FixKind.INVALIDATE,
                        FixKind.SWITCH);
        assertThat(offers)
                .filteredOn(Offer::helps)
                .allMatch(offer -> !TEXT.title(offer.request()).contains("{"));
    }

    @Test
    void aMaskedKeyIsFoundAgainInTheTraffic() {
        FixRequest first = Offers.of(incident(Kind.BREAKDOWN, Cause.EXPIRED, "goods:phone#1f3a9c"), BARE)
                .get(0)
                .request();

        assertThat(((FixRequest.KeepAlive) first).keys()).isEqualTo(new Selection.Hottest("goods:*", 10));
    }

    @Test
    void everyFactHasItsSentence() {
        Wording wording = new Wording(Locale.ENGLISH);

        assertThat(Problem.values())
                .allMatch(problem ->
                        !wording.sentence(new Failure(problem, "a", "b", "c")).isBlank());
        assertThat(Offer.Fit.values())
                .allMatch(fit -> TEXT.why(new Offer(FixKind.WARM, fit, null)).endsWith("."));
        assertThat(Caution.values())
                .allMatch(caution -> TEXT.plans().caution(caution).endsWith("."));
        assertThat(Arrays.stream(Reason.values()).map(TEXT.plans()::reason)).doesNotHaveDuplicates();
        assertThat(Arrays.stream(FixKind.values()).map(TEXT::name)).doesNotHaveDuplicates();
    }

    private static Incident incident(Kind kind, Cause cause, String key) {
        return incident(kind, cause, key, "goods:*");
    }

    static Incident incident(Kind kind, Cause cause, String key, String pattern) {
        return new Incident(
                "1",
                kind,
                cause,
                Confidence.CONFIRMED,
                Instant.EPOCH,
                Instant.EPOCH,
                true,
                new Culprits(List.of(key), List.of(pattern), null, null, List.of(), List.of(), null),
                new Impact(1, 1, null, null, null, null, Shape.SPIKE),
                List.of(),
                List.of(),
                List.of());
    }
}
