package io.cachetriage.connectors.fixes;

import static io.cachetriage.connectors.fixes.Bench.HOUR;
import static io.cachetriage.connectors.fixes.Bench.refused;
import static io.cachetriage.connectors.fixes.Bench.renewAll;
import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.Fixes;
import io.cachetriage.core.fix.guard.Run;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.Plan;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.fix.plan.Selection;
import io.cachetriage.core.fix.plan.Tally;
import io.cachetriage.core.model.recipe.FixSettings;
import io.cachetriage.core.model.recipe.Writes;
import io.cachetriage.drills.servers.PrivateRedis;
import io.lettuce.core.KillArgs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GuardTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    @RegisterExtension
    final Bench bench = new Bench();

    @Test
    void writesAreOffUntilAllowed() {
        bench.cliff(1, MINUTE);
        Plan plan = bench.fixes.preview(renewAll());

        bench.settings(settings -> FixSettings.DEFAULT);
        refused(() -> bench.fixes.apply(plan, "shop"), Problem.WRITES_OFF);
        bench.settings(settings -> settings.withWrites(Writes.TYPED));
        refused(() -> bench.fixes.apply(plan, "Shop"), Problem.NAME_NOT_TYPED);
        assertThat(bench.redis.ttl("goods:1")).isLessThanOrEqualTo(60);
        assertThat(bench.fixes.journal()).isEmpty();

        FixEntry entry = Bench.end(bench.fixes.apply(plan, "shop"));
        assertThat(entry.tally().done()).isEqualTo(1);
        assertThat(bench.open(bench.home).journal()).containsExactly(entry);
    }

    @Test
    void approvalIsForOneFreshPlanOnOneServer() {
        PrivateRedis first = bench.server;
        bench.use(bench.closing(PrivateRedis.start()));
        Plan used = bench.fixes.preview(renewAll());
        FixEntry entry = bench.run(used);
        refused(() -> bench.run(used), Problem.PLAN_TOO_OLD);

        Plan plan = bench.fixes.preview(renewAll());
        bench.clockAhead = Duration.ofMinutes(6);
        refused(() -> bench.run(plan), Problem.PLAN_TOO_OLD);
        bench.clockAhead = Duration.ZERO;
        bench.server.restart();
        refused(() -> bench.run(plan), Problem.SERVER_CHANGED);

        Plan beforeFailover = bench.fixes.preview(renewAll());
        bench.server.commands().replicaof("127.0.0.1", first.port());
        refused(() -> bench.run(beforeFailover), Problem.REDIS_IS_REPLICA);
        bench.use(first);
        refused(() -> bench.run(beforeFailover), Problem.SERVER_CHANGED);
        bench.refused(new FixRequest.Undo(entry.id()), Problem.FIX_ELSEWHERE);
    }

    @Test
    void aPatternNeedsAPrefixAndKeepsWithinTheCap() {
        bench.cliff(11, MINUTE);
        for (String pattern : List.of("*", "", "*:1", "?oods:*", "[g]oods:*", ":*")) {
            bench.refused(new FixRequest.Renew(new Selection.Matching(pattern), HOUR), Problem.PATTERN_TOO_WIDE);
        }
        bench.refused(new FixRequest.Renew(new Selection.Matching("goods:[1"), HOUR), Problem.PATTERN_MALFORMED);
        refused(() -> bench.fixes.preview(renewAll(), 10), Problem.TOO_MANY_KEYS);
        assertThat(bench.fixes.preview(renewAll(), 11).planned()).isEqualTo(11);
    }

    @Test
    void whatIsNotCacheIsLeftAloneAndLoginsAreNotShown() {
        List<String> names = List.of(
                "goods:lock:1",
                "goods:rebuildLock:1",
                "goods:session:ab12secret",
                "goods:sms:13812345678",
                "goods:smsCode:tellnobody",
                "goods:ratelimit:1",
                "goods:1:views",
                "goods:config",
                "goods:null:1");
        names.forEach(name -> bench.redis.setex(name, 60, "5"));
        bench.redis.setex("goods:404", 60, "");
        bench.redis.hset("goods:405", "body", "NULL");
        bench.redis.expire("goods:405", 60);
        Map<String, String> before = bench.keyspace();

        for (FixRequest request : List.of(
                renewAll(),
                new FixRequest.Spread(Bench.all(), HOUR),
                new FixRequest.Invalidate(Bench.all()),
                new FixRequest.KeepAlive(Bench.all(), HOUR, MINUTE, HOUR))) {
            Plan plan = bench.fixes.preview(request);
            assertThat(plan.toString()).doesNotContain("ab12secret", "13812345678", "tellnobody");
            assertThat(bench.run(plan).tally().reasons())
                    .isEqualTo(Map.of(
                            Reason.LOCK,
                            2,
                            Reason.LOGIN,
                            3,
                            Reason.RATE_LIMIT,
                            1,
                            Reason.COUNTER,
                            1,
                            Reason.CONFIG,
                            1,
                            Reason.NULL_MARKER,
                            3));
        }
        assertThat(bench.keyspace()).isEqualTo(before);
    }

    @Test
    void onlyTheProfilesDatabaseIsTouched() {
        bench.cliff(2, MINUTE);
        bench.redis.move("goods:2", 3);
        bench.connectTo(bench.server.uri() + "/3");

        assertThat(bench.run(renewAll()).tally().done()).isEqualTo(1);
        assertThat(bench.redis.ttl("goods:1")).isLessThanOrEqualTo(60);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-watch", "-multi", "-exec"})
    void withoutAnAtomicStepNothingIsOffered(String rule) {
        bench.deny("-@scripting", rule);

        bench.refused(renewAll(), Problem.NO_ATOMIC_WRITES);
    }

    @Test
    void noJournalNoWrite() throws IOException, SQLException {
        bench.cliff(1, MINUTE);
        Fixes homeless = bench.open(Files.createFile(bench.home.resolve("file")).resolve("below"));
        Plan plan = homeless.preview(renewAll());
        refused(() -> homeless.apply(plan, ""), Problem.JOURNAL_UNWRITABLE);

        Path newer = Files.createDirectory(bench.home.resolve("newer"));
        try (Connection file = DriverManager.getConnection("jdbc:sqlite:" + newer.resolve("journal.sqlite"));
                Statement statement = file.createStatement()) {
            statement.execute("PRAGMA user_version = 3");
        }
        Fixes outdated = bench.open(newer);
        refused(() -> outdated.apply(outdated.preview(renewAll()), ""), Problem.NEWER_FORMAT);
        assertThat(bench.redis.ttl("goods:1")).isLessThanOrEqualTo(60);
    }

    @Test
    void oneFixAtATimeUnderAnyAddressAndACancelledOneCanBeUndone() {
        bench.cliff(2_000, MINUTE);
        Map<String, String> before = bench.keyspace();
        CompletableFuture<Void> writing = new CompletableFuture<>();
        CompletableFuture<Void> released = new CompletableFuture<>();
        bench.beforeFirstWrite(() -> {
            writing.complete(null);
            released.orTimeout(30, TimeUnit.SECONDS).join();
        });
        Run first = bench.fixes.apply(bench.fixes.preview(renewAll()), "");
        writing.join();

        bench.connectTo(bench.server.uri().replace("127.0.0.1", "localhost"));
        Fixes other = bench.open(bench.home);
        Plan second = other.preview(renewAll());
        assertThat(refused(() -> other.apply(second, ""), Problem.ANOTHER_FIX_RUNS))
                .contains(first.progress().id());
        first.cancel();
        released.complete(null);

        FixEntry cancelled = Bench.end(first);
        assertThat(cancelled.state()).isEqualTo(FixEntry.State.CANCELLED);
        assertThat(cancelled.tally()).isEqualTo(new Tally(2_000, 1_500, 500, Map.of()));
        bench.undo(cancelled);
        assertThat(bench.keyspace()).isEqualTo(before);
    }

    @Test
    void aLostRedisStopsTheFixAndUndoStillWorks() {
        bench.cliff(2_000, MINUTE);
        Map<String, String> before = bench.keyspace();
        bench.deny("+@all");
        AtomicInteger batches = new AtomicInteger();
        bench.beforeWrite = changes -> {
            if (batches.incrementAndGet() == 2) {
                bench.redis.clientKill(KillArgs.Builder.user("limited"));
            }
        };

        FixEntry entry = bench.run(renewAll());

        assertThat(entry.failure().problem()).isEqualTo(Problem.CONNECTION_LOST);
        assertThat(entry.tally()).isEqualTo(new Tally(2_000, 0, 500, Map.of(Reason.NOT_REACHED, 1_500)));

        assertThat(bench.undo(entry).tally().done()).isEqualTo(500);
        assertThat(bench.keyspace()).isEqualTo(before);
    }

    @Test
    void aRedisThatEndsMidFixIsReportedAndFreesTheSlot() {
        bench.use(bench.closing(PrivateRedis.start()));
        bench.cliff(10, MINUTE);
        bench.beforeFirstWrite(bench.server::stop);

        Tally tally = bench.run(renewAll()).tally();
        assertThat(List.of(tally.done(), tally.skipped(), tally.failed(), tally.unknown()))
                .containsExactly(0, 0, 0, 10);
        assertThat(bench.fixes.journal()).extracting(FixEntry::state).containsExactly(FixEntry.State.STOPPED);
        refused(() -> bench.fixes.preview(renewAll()), Problem.REFUSED);
    }
}
