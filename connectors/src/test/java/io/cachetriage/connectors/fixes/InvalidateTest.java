package io.cachetriage.connectors.fixes;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.guard.Run;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.Plan;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.fix.plan.Selection;
import io.cachetriage.core.fix.plan.Tally;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.recipe.ShieldRecipe;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class InvalidateTest {
    @RegisterExtension
    final Bench bench = new Bench();

    @Test
    void deletesTwiceButNeverAKeyWithoutATtlOrALock() {
        bench.cliff(3, Duration.ofMinutes(1));
        bench.redis.set("goods:forever", Bench.ARTICLE);
        bench.redis.setex("lock:goods:1", 60, "owner");
        bench.redis.configResetstat();
        bench.beforeFirstWrite(() -> bench.redis.persist("goods:3"));
        Plan plan = bench.fixes.preview(new FixRequest.Invalidate(
                new Selection.Named(List.of("goods:1", "goods:2", "goods:3", "goods:forever", "lock:goods:1"))));

        Run run = bench.fixes.apply(plan, "");
        Bench.soon().until(() -> run.progress().tally().left() == 0);
        // A reader that missed before the first delete stores its old value after it.
        bench.redis.setex("goods:1", 60, Bench.ARTICLE);

        FixEntry entry = Bench.end(run);

        assertThat(bench.redis.keys("*")).containsExactlyInAnyOrder("goods:3", "goods:forever", "lock:goods:1");
        assertThat(entry.tally())
                .isEqualTo(new Tally(3, 0, 2, Map.of(Reason.CHANGED, 1, Reason.NO_TTL, 1, Reason.LOCK, 1)));
        assertThat(bench.redis.info("commandstats"))
                .contains("cmdstat_unlink:calls=3")
                .doesNotContain("cmdstat_del");
        bench.refused(new FixRequest.Undo(entry.id()), Problem.NOT_UNDOABLE);
    }

    @Test
    void removesOnlyTheMarkersWhoseRowNowExists() {
        bench.redis.setex("goods:1", 60, "NULL");
        bench.redis.setex("goods:2", 60, Bench.ARTICLE);
        bench.redis.setex("goods:404", 60, "NULL");

        FixEntry entry = bench.run(new FixRequest.InvalidateMarkers(new ShieldRecipe(
                "goods", "SELECT 1 FROM goods WHERE id = {id}", "goods:{id}", "", Bytes.utf8("NULL"))));

        assertThat(bench.redis.keys("*")).containsExactlyInAnyOrder("goods:2", "goods:404");
        assertThat(entry.tally().reasons()).isEqualTo(Map.of(Reason.ROW_ABSENT, 1));
    }
}
