package io.cachetriage.views.replay;

import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.RunMistake;
import io.cachetriage.core.fix.Fixes;
import io.cachetriage.core.fix.Offer;
import io.cachetriage.core.fix.guard.Run;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.core.fix.plan.Defence;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.Plan;
import io.cachetriage.core.fix.plan.Sample;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.recipe.WarmRecipe;
import java.util.List;

/** The fixes of a replay: a past state is no ground for a write, so every request is refused. */
final class NoFixes implements Fixes {
    @Override
    public List<Offer> offers(Incident incident) {
        return List.of();
    }

    @Override
    public Plan preview(FixRequest request, int mostKeys) {
        throw refusal();
    }

    @Override
    public Run apply(Plan plan, String typedName) {
        throw refusal();
    }

    @Override
    public List<FixEntry> journal() {
        return List.of();
    }

    @Override
    public void cancel(String id) {
        throw refusal();
    }

    @Override
    public Sample sample(WarmRecipe recipe) {
        throw refusal();
    }

    @Override
    public Bytes observeMarker(String keyOrPattern) {
        throw refusal();
    }

    @Override
    public Defence defence(Incident incident) {
        throw refusal();
    }

    @Override
    public void close() {}

    static Failure refusal() {
        return new Failure(RunMistake.IN_REPLAY);
    }
}
