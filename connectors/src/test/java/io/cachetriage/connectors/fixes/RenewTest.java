package io.cachetriage.connectors.fixes;

import static io.cachetriage.connectors.fixes.Bench.HOUR;
import static io.cachetriage.connectors.fixes.Bench.renewAll;
import static io.cachetriage.connectors.fixes.Bench.soon;
import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.core.fix.guard.Run;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.core.fix.plan.Caution;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.Plan;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.fix.plan.Selection;
import io.cachetriage.core.fix.plan.Tally;
import io.lettuce.core.SetArgs;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RenewTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    @RegisterExtension
    final Bench bench = new Bench();

    @ParameterizedTest
    @ValueSource(strings = {"+@all", "-@scripting", "-pexpiretime"})
    void manyKeysAreJudgedAsFewAre(String rule) {
        bench.deny(rule);
        bench.cliff(900, Duration.ofMinutes(10));
        // In the order of their names these come last, after a page of small keys.
        bench.redis.setex("goods:91", 600, "null");
        bench.redis.persist("goods:92");
        bench.redis.setex("goods:93", 600, "x".repeat(5_000));
        bench.redis.setex("goods:94", 7_200, Bench.ARTICLE);
        bench.redis.del("goods:95", "goods:96");
        bench.redis.hset("goods:95", "null", "1");
        bench.redis.rpush("goods:96", "a");
        bench.redis.expire("goods:95", 600);
        bench.redis.expire("goods:96", 600);
        Map<String, String> before = bench.keyspace();

        assertThat(bench.fixes.preview(Bench.renewAll()).tally())
                .isEqualTo(new Tally(
                        895,
                        895,
                        0,
                        Map.of(
                                Reason.COLLECTION,
                                1,
                                Reason.NULL_MARKER,
                                2,
                                Reason.NO_TTL,
                                1,
                                Reason.ALREADY_LONGER,
                                1)));
        assertThat(bench.keyspace()).isEqualTo(before);
    }

    @Test
    void extendsWithJitterAndUndoRestoresTheExactDeadlines() {
        bench.cliff(1_200, MINUTE);
        Map<String, String> before = bench.keyspace();

        FixEntry renewed = bench.run(renewAll());

        assertThat(renewed.complete()).isTrue();
        assertThat(renewed.tally().done()).isEqualTo(1_200);
        List<Long> ttls = IntStream.rangeClosed(1, 200)
                .mapToObj(id -> bench.redis.ttl("goods:" + id))
                .toList();
        assertThat(ttls).allMatch(ttl -> ttl > 3_500 && ttl <= 3_960);
        assertThat(Set.copyOf(ttls)).hasSizeGreaterThan(100);
        assertThat(bench.undo(renewed).tally().done()).isEqualTo(1_200);
        assertThat(bench.keyspace()).isEqualTo(before);
    }

    @Test
    void neverShortensAddsATtlOrRecreates() {
        bench.redis.setex("goods:long", 86_400, Bench.ARTICLE);
        bench.redis.set("goods:forever", Bench.ARTICLE);
        Map<String, String> before = bench.keyspace();

        FixEntry entry = bench.run(
                new FixRequest.Renew(new Selection.Named(List.of("goods:long", "goods:forever", "goods:gone")), HOUR));

        assertThat(entry.tally().reasons())
                .isEqualTo(Map.of(Reason.ALREADY_LONGER, 1, Reason.NO_TTL, 1, Reason.MISSING, 1));
        assertThat(bench.keyspace()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"+@all", "-@scripting", "-pexpiretime", "-memory"})
    void whatTheApplicationWritesAtTheLastMomentWins(String rule) {
        bench.deny(rule);
        bench.cliff(7, MINUTE);
        Map<String, String> application = new HashMap<>();
        bench.beforeFirstWrite(() -> {
            bench.redis.persist("goods:1");
            bench.redis.del("goods:2");
            bench.redis.set("goods:3", "NULL", SetArgs.Builder.keepttl());
            bench.redis.setex("goods:4", 86_400, Bench.ARTICLE);
            bench.redis.expire("goods:5", 30);
            application.putAll(bench.keyspace());
        });

        FixEntry entry = bench.run(renewAll());

        assertThat(entry.tally())
                .isEqualTo(new Tally(
                        7,
                        0,
                        2,
                        Map.of(
                                Reason.NO_TTL,
                                1,
                                Reason.MISSING,
                                1,
                                Reason.NULL_MARKER,
                                1,
                                Reason.ALREADY_LONGER,
                                1,
                                Reason.SHORTENED,
                                1)));
        application.keySet().removeAll(Set.of("goods:6", "goods:7"));
        assertThat(bench.keyspace()).containsAllEntriesOf(application).doesNotContainKey("goods:2");
        assertThat(bench.redis.ttl("goods:7")).isGreaterThan(3_500);
        assertThat(bench.undo(entry).tally()).isEqualTo(new Tally(2, 0, 2, Map.of()));
        assertThat(bench.redis.ttl("goods:7")).isBetween(30L, 60L);
    }

    @Test
    void whatTheApplicationWritesAfterThePreviewIsJudgedAgain() {
        bench.cliff(3, MINUTE);
        Plan plan = bench.fixes.preview(renewAll());
        bench.redis.setex("goods:1", 90, "null");
        bench.redis.expire("goods:2", 30);
        bench.redis.setex("goods:3", 90, Bench.ARTICLE);
        bench.redis.setex("goods:4", 90, Bench.ARTICLE);

        assertThat(bench.run(plan).tally())
                .isEqualTo(new Tally(3, 0, 1, Map.of(Reason.NULL_MARKER, 1, Reason.SHORTENED, 1)));
        assertThat(Stream.of(1, 2, 3, 4).map(id -> bench.redis.ttl("goods:" + id) > 90))
                .containsExactly(false, false, true, false);
    }

    @Test
    void undoSkipsChangedKeysAndDeadlinesThatAreAboutToPass() {
        bench.cliff(3, MINUTE);
        bench.redis.expire("goods:1", 4);
        FixEntry renewed = bench.run(renewAll());
        bench.redis.setex("goods:2", 7_200, Bench.ARTICLE);

        Plan undo = bench.fixes.preview(new FixRequest.Undo(renewed.id()));

        assertThat(undo.expiries().after().stream().mapToInt(Integer::intValue).sum())
                .isEqualTo(1);
        assertThat(bench.run(undo).tally())
                .isEqualTo(new Tally(1, 0, 1, Map.of(Reason.CHANGED, 1, Reason.DEADLINE_TOO_NEAR, 1)));
        assertThat(Stream.of(1, 2, 3).map(id -> bench.redis.ttl("goods:" + id) > 60))
                .containsExactly(true, true, false);
    }

    @Test
    void theHottestKeysComeFromTheTraffic() {
        bench.cliff(10, MINUTE);
        bench.meanwhile(() -> bench.redis.mget("goods:7", "goods:7", "goods:7", "goods:2", "goods:2", "goods:5"));

        bench.run(new FixRequest.Renew(new Selection.Hottest("goods:*", 2), HOUR));

        assertThat(IntStream.rangeClosed(1, 10).filter(id -> bench.redis.ttl("goods:" + id) > 60))
                .containsExactly(2, 7);
    }

    @Test
    void keepAliveRenewsAgainAndAgainLetsGoOfAShortenedKeyAndTakesNoSlot() {
        bench.redis.setex("other:1", 60, Bench.ARTICLE);
        bench.cliff(2, Duration.ofSeconds(8));
        Plan plan = bench.fixes.preview(new FixRequest.KeepAlive(
                new Selection.Named(List.of("goods:1", "goods:2", "goods:3")),
                Duration.ofSeconds(10),
                Duration.ofSeconds(9),
                HOUR));
        assertThat(plan.cautions()).contains(Caution.NEEDS_CONSOLE);
        Run run = bench.fixes.apply(plan, "");
        soon().until(() -> run.progress().tally().done() == 2);
        long renewedOnce = bench.redis.pexpiretime("goods:1");

        bench.redis.expire("goods:2", 6);
        long shortened = bench.redis.pexpiretime("goods:2");
        assertThat(bench.run(new FixRequest.Renew(new Selection.Matching("other:*"), HOUR))
                        .tally()
                        .done())
                .isEqualTo(1);
        assertThat(bench.redis.exists("goods:3")).isZero();
        bench.redis.setex("goods:3", 8, Bench.ARTICLE);

        soon().until(() -> bench.redis.pexpiretime("goods:1") > renewedOnce
                && run.progress().tally().done() == 3);
        assertThat(bench.redis.pexpiretime("goods:2")).isIn(shortened, -2L);
        bench.open(bench.home).cancel(plan.id());
        assertThat(Bench.end(run).state()).isEqualTo(FixEntry.State.CANCELLED);
    }

    @Test
    void keepAliveEndsAtItsTimeAndCanBeUndone() {
        long deadline = bench.cliff(1, MINUTE);
        Plan plan = bench.fixes.preview(
                new FixRequest.KeepAlive(Bench.all(), HOUR, Duration.ofMinutes(5), Duration.ofSeconds(2)));

        FixEntry entry = bench.run(plan);

        assertThat(entry.complete()).isTrue();
        assertThat(entry.endedAt()).isAfterOrEqualTo(plan.endsAt());
        assertThat(bench.redis.ttl("goods:1")).isGreaterThan(3_500);
        bench.undo(entry);
        assertThat(bench.redis.pexpiretime("goods:1")).isEqualTo(deadline);
    }
}
