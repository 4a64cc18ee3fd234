package io.cachetriage.core.survey;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.Selection;
import io.cachetriage.core.text.FindingText;
import io.cachetriage.core.text.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CliffTest {
    private final Shelf shelf = new Shelf();

    @Test
    void aCliffIsToldWithItsTimeSizeAndCost() {
        shelf.capacity = 300;
        KeyFinding cliff = only(goods(20_000, 250, 2).read("goods:", 0, 20_000, 600));

        assertThat(new FindingText(new Wording(Locale.ENGLISH)).reason(cliff, Shelf.START))
                .isEqualTo(
                        "In 4 min 10 s, 20,000 goods:* keys expire within 2 s; about 582 reads/s will reach a database that takes 300.");
        assertThat(cliff.fix()).isEqualTo(new FixRequest.Spread(new Selection.Matching("goods:*"), null));
    }

    @Test
    void fewQuestionsGoToThePatternThatIsReadAndAddUpFromSurveyToSurvey() {
        shelf.ration = 60;
        goods(2_000, 250, 2)
                .put(4_000, i -> "goods:" + (2_000 + i), i -> shelf.random.nextDouble(400, 3_600))
                .put(8_000, i -> "draft:" + i, i -> 900)
                .read("goods:", 0, 6_000, 600);

        KeyReport first = shelf.survey();
        for (int survey = 0; survey < 8; survey++) {
            shelf.survey();
        }
        KeyReport later = shelf.survey();

        assertThat(first.limits().gaps()).contains(Gap.FEW_TTLS);
        assertThat(later.limits().gaps()).doesNotContain(Gap.FEW_TTLS);
        assertThat(later.nextCliff(Shelf.START).orElseThrow().count()).isCloseTo(2_000L, withinPercentage(20));
        assertThat(later.patterns())
                .allSatisfy(facts -> assertThat(facts.longestTtl()).isNotNull());
    }

    @Test
    void rememberedTtlsGiveWayWhenTheirKeysAreRewritten() {
        shelf.ration = 60;
        shelf.put(5_000, i -> "goods:" + i, i -> shelf.random.nextDouble(400, 3_600))
                .read("goods:", 0, 5_000, 600);
        for (int survey = 0; survey < 5; survey++) {
            assertThat(shelf.found(KeyFinding.Type.EXPIRY_CLIFF)).isEmpty();
        }

        goods(5_000, 250, 2);

        assertThat(only(shelf).count()).isCloseTo(5_000L, withinPercentage(5));
    }

    @Test
    void aCliffOfOneKeyInFiftyIsCountedOnceAndThenOnlyChecked() {
        goods(6_000, 250, 2)
                .put(294_000, i -> "goods:" + (6_000 + i), i -> shelf.random.nextDouble(100, 3_600))
                .read("goods:", 0, 6_000, 600);

        KeyFinding first = only(shelf);
        long firstSample = shelf.passed;
        KeyFinding second = only(shelf);

        assertThat(first.count()).isCloseTo(6_000L, withinPercentage(10));
        assertThat(first.at()).isEqualTo(Shelf.START.plusSeconds(250));
        assertThat(first.figure(Measure.DATABASE_READS)).isBetween(500.0, 600.0);
        assertThat(firstSample).isBetween(50_000L, 100_000L);
        assertThat(shelf.passed).isEqualTo(5_000);
        assertThat(second.count()).isEqualTo(first.count());
    }

    @Test
    void aCliffThatWasSpreadIsGoneFromTheNextReport() {
        only(goods(20_000, 250, 2).read("goods:", 0, 20_000, 600));

        assertThat(cliffs(goods(20_000, 250, 60))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 12, 25})
    void aWarmupOfSomeSecondsIsOneCliff(int seconds) {
        KeyFinding cliff = only(goods(20_000, 300, seconds).read("goods:", 0, 20_000, 600));

        assertThat(cliff.count()).isCloseTo(20_000L, withinPercentage(2));
        assertThat(cliff.figure(Measure.SPAN)).isEqualTo(seconds);
    }

    @ParameterizedTest
    @CsvSource({"20000,300,60", "20000,90,45", "4000,120,600", "300,300,60", "20000,0,10", "3000,0,5", "20000,0,60"})
    void jitterAndSteadyTurnoverAreNoCliff(int keys, int from, int seconds) {
        assertThat(cliffs(goods(keys, from, seconds).read("goods:", 0, keys, 2_000)))
                .isEmpty();
    }

    @Test
    void keysThatNobodyReadsRaiseNoAlarmEvenAmongThoseThatAreRead() {
        goods(2_000, 250, 1).put(2_000, i -> "goods:" + (2_000 + i), i -> -1).read("goods:", 2_000, 4_000, 600);
        shelf.put(900, i -> "draft:" + i, i -> 100);

        KeyReport report = shelf.survey();

        assertThat(report.nextCliff(Shelf.START)).isEmpty();
        assertThat(report.forecast()).extracting(ExpirySlot::keys).startsWith(900L, 2_000L);
    }

    @Test
    void rateLimitsThatEndOnTheMinuteReachNoDatabase() {
        assertThat(cliffs(shelf.put(3_000, i -> "ratelimit:" + i, i -> 60).read("ratelimit:", 0, 3_000, 600)))
                .isEmpty();
    }

    @Test
    void aWriterThatHasJustBegunIsNoCliffUntilItStops() {
        goods(1_000, 60, 4).read("goods:", 0, 1_000, 600).flow("goods:0", 600, 250, 0);

        assertThat(cliffs(shelf)).isEmpty();
        assertThat(cliffs(goods(2_000, 60, 8))).isEmpty();
        assertThat(cliffs(shelf)).hasSize(1);
    }

    @Test
    void withoutSamplingTheReadsAreAnUpperBoundAndAnIdleCacheHasNone() {
        shelf.unseen = Problem.SWITCHED_OFF;
        assertThat(goods(4_000, 250, 1).survey().limits().gaps()).containsExactly(Gap.IDLE);
        assertThat(cliffs(shelf)).isEmpty();

        KeyReport report = shelf.flow("other:1", 600, 0, 0).survey();

        assertThat(report.findings()).extracting(KeyFinding::ground).containsExactly(Ground.CLIFF_READS_UNSEEN);
        assertThat(report.patterns().get(0).reads()).isNull();
        assertThat(report.forecast()).extracting(ExpirySlot::databaseReads).containsOnlyNulls();
    }

    @Test
    void eachCliffIsNewsOnceAndAnEndlessSeriesIsNoFlood() {
        FindingNews news = new FindingNews();
        List<Integer> told = new ArrayList<>();
        shelf.read("goods:", 0, 1_000, 600);
        for (int at : List.of(100, 100, 101, 130, 160, 190, 220)) {
            told.add(news.in(goods(1_000, at, 1).survey()).size());
        }

        assertThat(told).containsExactly(1, 0, 0, 1, 1, 0, 0);
    }

    private Shelf goods(int keys, int from, int seconds) {
        return shelf.put(keys, i -> "goods:" + i, i -> from + shelf.random.nextDouble(seconds));
    }

    private static KeyFinding only(Shelf shelf) {
        List<KeyFinding> cliffs = cliffs(shelf);
        assertThat(cliffs).hasSize(1);
        return cliffs.get(0);
    }

    private static List<KeyFinding> cliffs(Shelf shelf) {
        return shelf.found(KeyFinding.Type.EXPIRY_CLIFF);
    }
}
