package io.cachetriage.core.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.core.keys.Redactor;
import io.cachetriage.core.observation.IdRange;
import io.cachetriage.core.observation.IdSpread;
import io.cachetriage.core.observation.KeyActivity;
import io.cachetriage.core.observation.KeySample;
import io.cachetriage.core.observation.PatternActivity;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyTallyTest {
    private final KeyTally tally = new KeyTally(new Redactor());
    private final List<KeyAccess> accesses = new ArrayList<>();
    private Predicate<String> cached = key -> true;
    private long micros = 1_000_000_000;

    @Test
    void aReadThenAStoreIsARefill() {
        for (int id = 0; id < 20; id++) {
            read("goods:" + id);
            store("goods:" + id, 0);
            store("fresh:" + id, 0);
        }

        assertThat(close().patterns())
                .singleElement()
                .isEqualTo(new PatternActivity("goods:*", 20, 20, 0, 0, 0, true, null, 0.001));
    }

    @Test
    void storesAfterManyReadersAreDuplicates() {
        add(KeyAccess.Type.DELETE, "goods:7", 0);
        IntStream.range(0, 30).forEach(i -> read("goods:7"));
        IntStream.range(0, 30).forEach(i -> store("goods:7", 0));

        assertThat(close().keys())
                .containsExactly(new KeyActivity("goods:7", "goods:*", 30, 30, 29, true, false, 0.03));
    }

    @Test
    void aHashStoredFieldByFieldIsOneRefill() {
        IntStream.range(0, 30).forEach(i -> read("goods:7"));
        IntStream.range(0, 10).forEach(field -> store("goods:7", field));

        assertThat(close().patterns().get(0))
                .returns(1L, PatternActivity::refills)
                .returns(0L, PatternActivity::duplicates);
    }

    @Test
    void readModifyWriteIsNoStampede() {
        for (int i = 0; i < 50; i++) {
            read("views:7");
            store("views:7", 0);
        }

        assertThat(close().patterns().get(0).duplicates()).isZero();
    }

    @Test
    void theSameTinyValueUnderManyMissedKeysIsAMarkerOnlyBesideLargerValues() {
        missAndStoreTiny("flag:");
        assertThat(close().patterns().get(0).markers()).isZero();

        read("goods:1");
        store("goods:1", 0);
        missAndStoreTiny("nogoods:");
        assertThat(close().patterns().get(0).markers()).isEqualTo(17);
    }

    @Test
    void spotChecksFindAScanAmongOrdinaryReads() {
        cached = key -> key.length() < "goods:1000000".length();
        Random random = new Random(1);
        for (int i = 0; i < 1000; i++) {
            read("goods:" + random.nextInt(5000));
            read("goods:" + (1_000_000 + i));
        }

        PatternActivity goods = close().patterns().get(0);

        assertThat(goods.unfilled()).isBetween(800L, 1200L);
        assertThat(goods.absentIds().steppingShare()).isGreaterThan(0.9);
        assertThat(goods.absentIds().range().lowest()).isBetween(1_000_000L, 1_000_100L);
    }

    @Test
    void aDenyListIsNotServedAndAMarkerAnswersForItsDeadLink() {
        cached = key -> key.equals("goods:null:404");
        for (int i = 0; i < 500; i++) {
            read("deny:" + (1000 + i));
            read("goods:404");
            read("goods:null:404");
        }

        assertThat(close().patterns())
                .filteredOn(pattern -> pattern.unfilled() > 0)
                .singleElement()
                .returns("deny:*", PatternActivity::pattern)
                .returns(false, PatternActivity::served);
    }

    @Test
    void aKeyCaughtBeforeItsRefillDoesNotStretchTheIdRange() {
        cached = key -> false;
        read("goods:7");
        IntStream.range(0, 90).forEach(i -> read("goods:" + (10_404 + i % 3)));

        assertThat(close().patterns().get(0).absentIds().range()).isEqualTo(new IdRange(10_404, 10_406));
    }

    @Test
    void randomIdsNeitherStepNorRepeat() {
        cached = key -> false;
        new Random(1).ints(500).forEach(id -> read("goods:" + id));

        IdSpread ids = close().patterns().get(0).absentIds();

        assertThat(ids.steppingShare()).isLessThan(0.2);
        assertThat(ids.repeatedShare()).isZero();
    }

    @Test
    void aKeyThatWasJustCachedIsBeingRebuiltNotAbsent() {
        IntStream.range(0, 30).forEach(i -> read("goods:7"));
        close();
        cached = key -> false;
        IntStream.range(0, 30).forEach(i -> read("goods:7"));
        IntStream.range(0, 30).forEach(i -> read("goods:404"));

        assertThat(close().keys())
                .filteredOn(KeyActivity::absent)
                .extracting(KeyActivity::key)
                .containsExactly("goods:404");
    }

    @Test
    void theSummaryIsBoundedHoweverManyKeysThereAre() {
        for (int i = 0; i < 30_000; i++) {
            read("v" + i % 5000 + ":" + "x".repeat(30) + ":" + i % 10_000);
        }

        KeySample sample = close();

        assertThat(sample.keys()).hasSizeBetween(1, 50);
        assertThat(sample.patterns()).hasSizeBetween(1, 12);
    }

    private KeySample close() {
        KeySample sample = tally.close(
                List.copyOf(accesses),
                accesses.size(),
                100,
                keys -> keys.stream().collect(Collectors.toMap(key -> key, key -> cached.test(key.name()))));
        accesses.clear();
        return sample;
    }

    private void missAndStoreTiny(String prefix) {
        for (int id = 0; id < 20; id++) {
            read(prefix + id);
            add(KeyAccess.Type.STORE_TINY, prefix + id, 1);
        }
    }

    private void read(String key) {
        add(KeyAccess.Type.READ, key, 0);
    }

    private void store(String key, int part) {
        add(KeyAccess.Type.STORE, key, part);
    }

    private void add(KeyAccess.Type type, String key, int part) {
        micros += 1000;
        accesses.add(new KeyAccess(type, new RawKey(0, key), micros, part));
    }
}
