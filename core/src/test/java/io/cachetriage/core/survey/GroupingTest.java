package io.cachetriage.core.survey;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.Selection;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.key.KeySpelling;
import io.cachetriage.core.model.masking.Masks;
import io.cachetriage.core.registry.Registration;
import io.cachetriage.core.registry.Registry;
import io.cachetriage.core.registry.Role;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GroupingTest {
    private final Shelf shelf = new Shelf();

    @Test
    void everyUsualWayOfNamingKeysGivesOnePattern() {
        Stream.of("goods:", "post_", "a::b::", "商品:详情:").forEach(prefix -> shelf.put(50, i -> prefix + i, i -> -1));
        shelf.put(50, i -> "order:" + UUID.nameUUIDFromBytes(new byte[] {(byte) i}), i -> -1);
        shelf.put(50, i -> "user:" + word(), i -> -1).put(300, i -> "nick_" + word(), i -> -1);
        for (int i = 0; i < 50; i++) {
            shelf.put(KeySpelling.SERIALISED.spell("shop:" + i).orElseThrow(), -1, 100);
            shelf.put(KeySpelling.PREFIX_THEN_LONG.spell("cart::" + i).orElseThrow(), -1, 100);
        }

        assertThat(shelf.survey().patterns())
                .extracting(PatternFacts::pattern)
                .containsExactlyInAnyOrder(
                        "goods:*", "post_*", "a::b::*", "商品:详情:*", "order:*", "user:*", "nick_*", "shop:*", "cart::*");
    }

    @Test
    void aSmallCacheThatIsLearntLateLeavesNoKeysBehind() {
        shelf.put(6_000, i -> "goods:" + i, i -> -1).put(40, i -> "category:" + word(), i -> -1);

        assertThat(shelf.survey().patterns())
                .extracting(PatternFacts::pattern)
                .containsExactly("goods:*", "category:*");
    }

    @Test
    void namesWithoutStructureAreOneGroupAndCrowdOutNoPrefix() {
        shelf.put(3_000, i -> word(), i -> -1)
                .put(1_000, i -> new UUID(shelf.random.nextLong(), i).toString(), i -> -1)
                .put(2, i -> "goods:" + i, i -> -1);

        assertThat(shelf.survey().patterns()).extracting(PatternFacts::pattern).containsExactly("*", "goods:*");
    }

    @Test
    void theNumberOfPatternsIsBoundedAndNoKeyIsLost() {
        shelf.put(4_000, i -> "p" + (char) ('g' + i % 20) + ":q" + (char) ('g' + i / 20 % 20) + ":" + i, i -> -1);

        List<PatternFacts> patterns = shelf.survey().patterns();

        assertThat(patterns).hasSizeBetween(200, 257);
        assertThat(patterns.stream().mapToLong(PatternFacts::keys).sum()).isEqualTo(4_000);
    }

    @Test
    void noLoginIsShownAndNoPersonalNameIsPassedOnYetTheFixHasTheRealOne() {
        shelf.registry = new Registry(List.of(new Registration("tk:", null, Role.LOGIN, null, null, null, false)));
        List<String> names = List.of(
                "session:sesame", "tk:sesame", "accessToken:sesame", "user:13812345678", "mailbox:sesame@example.com");
        names.forEach(name -> shelf.put(Bytes.utf8(name), 100, 5 << 20).hot(name, 200));

        KeyReport report = shelf.survey();

        KeyReport shared = new Masks().mask(report);

        assertThat(report.hotKeys())
                .extracting(HotKey::key)
                .containsExactlyInAnyOrder(
                        "session:*", "tk:*", "accessToken:*", "user:13812345678", "mailbox:sesame@example.com");
        assertThat(List.of(
                                shared.patterns(),
                                shared.hotKeys(),
                                shared.findings().stream()
                                        .map(finding -> finding.prefix() + finding.keys())
                                        .toList())
                        .toString())
                .doesNotContain("sesame", "13812345678");
        assertThat(report.findings())
                .extracting(KeyFinding::fix)
                .contains(
                        new FixRequest.Renew(new Selection.Named(List.of("user:13812345678")), Duration.ofMinutes(30)));
    }

    @Test
    void aSampleIsWithinItsStatedErrorAndKeepsARareKeyOnceItHasMetIt() {
        shelf.put(12_000, i -> "goods:" + i, i -> -1)
                .put(28_000, i -> "post:" + i, i -> -1)
                .put(Bytes.utf8("blob:1"), -1, 5 << 20);
        List<KeyReport> reports = Stream.generate(shelf::survey).limit(10).toList();

        assertThat(reports.get(0).error()).isBetween(0.01, 0.015);
        assertThat(reports.get(0).patterns().get(0).keys() / 40_000.0)
                .isCloseTo(0.7, within(reports.get(0).error()));
        assertThat(reports.subList(8, 10))
                .allSatisfy(report -> assertThat(report.findings())
                        .extracting(KeyFinding::count)
                        .containsExactly(1L));
    }

    private String word() {
        return shelf.random
                .ints(10, 'g', 'l')
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
