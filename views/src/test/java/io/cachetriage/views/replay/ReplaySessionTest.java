package io.cachetriage.views.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cachetriage.core.diagnosis.Diagnoser;
import io.cachetriage.core.failure.RunMistake;
import io.cachetriage.core.fix.Offers;
import io.cachetriage.core.model.observation.Observation;
import io.cachetriage.core.queries.LiveQueries;
import io.cachetriage.core.queries.QueryTally;
import io.cachetriage.core.run.Coverage;
import io.cachetriage.core.run.Ending;
import io.cachetriage.core.run.Playback;
import io.cachetriage.core.run.RunRecord;
import io.cachetriage.core.target.AlertSettings;
import io.cachetriage.core.watch.History;
import io.cachetriage.views.common.Errands;
import io.cachetriage.views.fakes.Shop;
import io.cachetriage.views.ports.Session;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReplaySessionTest {
    private static final Instant END = Shop.START.plusSeconds(600);

    private final Deque<Runnable> errands = new ArrayDeque<>();
    private final List<Instant> sought = new ArrayList<>();
    private boolean closed;
    private final Player player =
            new Player(Reel.open(new Tape(), Shop.START), new Errands(errands::add, Runnable::run), error -> {
                throw error;
            });
    private final Session session = new ReplaySession(player, Path.of("run.jsonl.gz"));

    @Test
    void refusesEveryChangeAtThePort() {
        List<Runnable> changes = List.of(
                () -> session.fixes().preview(Offers.forHotKey("goods:7")),
                () -> session.fixes().apply(null, ""),
                () -> session.fixes().cancel("id"),
                () -> session.editFixes(settings -> settings),
                () -> session.setKeySampling(true),
                () -> session.mark("late"));

        assertThat(changes)
                .allSatisfy(change ->
                        assertThatThrownBy(change::run).extracting("reason").isEqualTo(RunMistake.IN_REPLAY));
    }

    @Test
    void aDragReadsOnlyWhereItBeganAndEnded() {
        IntStream.rangeClosed(1, 50).forEach(second -> player.seek(Shop.START.plusSeconds(second)));
        work();

        assertThat(sought).containsExactly(Shop.START, Shop.START.plusSeconds(1), Shop.START.plusSeconds(50));
    }

    @Test
    void playsAtItsSpeedStopsAtTheEndAndBeginsAgain() {
        player.setSpeed(60);
        player.togglePlay();
        player.tick(Duration.ofSeconds(2));
        work();
        assertThat(player.moment().snapshot().at()).isEqualTo(Shop.START.plusSeconds(120));

        player.tick(Duration.ofMinutes(1));
        work();
        assertThat(List.of(player.position(), player.playing())).containsExactly(END, false);

        player.togglePlay();
        assertThat(player.position()).isEqualTo(Shop.START);
    }

    @Test
    void closesTheFileOnlyOnceItsReadIsOver() {
        player.seek(END);
        session.close();
        assertThat(errands).hasSize(1);

        work();
        assertThat(closed).isTrue();
    }

    private void work() {
        while (!errands.isEmpty()) {
            errands.remove().run();
        }
    }

    private final class Tape implements Playback {
        @Override
        public RunRecord read() {
            return new RunRecord(
                    "run",
                    "shop",
                    ZoneOffset.UTC,
                    Shop.START,
                    END,
                    Ending.COMPLETE,
                    AlertSettings.DEFAULT,
                    new History(),
                    List.of(),
                    List.of(),
                    List.of(),
                    null,
                    new QueryTally(0).report(),
                    List.of(),
                    new Coverage(Duration.ZERO, Map.of(), Map.of()),
                    List.of());
        }

        @Override
        public Moment at(Instant time) {
            sought.add(time);
            return new Moment(
                    new Diagnoser(AlertSettings.DEFAULT)
                            .next(new Observation(time, Map.of(), Map.of(), null, List.of(), List.of())),
                    new LiveQueries());
        }

        @Override
        public void close() {
            closed = true;
        }
    }
}
