package io.cachetriage.views.fakes;

import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.fix.Fixes;
import io.cachetriage.core.fix.Offer;
import io.cachetriage.core.fix.Offers;
import io.cachetriage.core.fix.guard.Run;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.core.fix.plan.CacheEvidence;
import io.cachetriage.core.fix.plan.Caution;
import io.cachetriage.core.fix.plan.Cost;
import io.cachetriage.core.fix.plan.Defence;
import io.cachetriage.core.fix.plan.Expiries;
import io.cachetriage.core.fix.plan.FixKind;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.KeyGroup;
import io.cachetriage.core.fix.plan.Load;
import io.cachetriage.core.fix.plan.Pace;
import io.cachetriage.core.fix.plan.Plan;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.fix.plan.Sample;
import io.cachetriage.core.fix.plan.Tally;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.recipe.Template;
import io.cachetriage.core.model.recipe.WarmRecipe;
import io.cachetriage.core.target.Profile;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** Fixes that record what they are asked, and plan three keys for anything. */
public final class FakeFixes implements Fixes {
    public final List<FixRequest> previewed = new CopyOnWriteArrayList<>();
    public final List<String> applied = new CopyOnWriteArrayList<>();
    public final List<FixEntry> entries = new CopyOnWriteArrayList<>();
    public volatile Failure refusal;
    private final Supplier<Profile> profile;

    FakeFixes(Supplier<Profile> profile) {
        this.profile = profile;
    }

    public static FixEntry entry(String id, FixEntry.State state) {
        return new FixEntry(
                id,
                FixKind.SPREAD,
                "goods:*",
                "ops",
                "cache:6379/0",
                Shop.START,
                null,
                state,
                new Tally(3, 2, 1, Map.of(Reason.LOCK, 2)),
                null,
                new Load(0.5, 1000.0, 480.0),
                new Load(0.98, 1000.0, 20.0));
    }

    @Override
    public List<Offer> offers(Incident incident) {
        return Offers.of(incident, profile.get());
    }

    @Override
    public Plan preview(FixRequest request, int mostKeys) {
        previewed.add(request);
        refuseIfTold();
        KeyGroup.Example example = new KeyGroup.Example(
                Shop.ODD_KEY,
                new KeyGroup.State(true, Duration.ofSeconds(5), null),
                new KeyGroup.State(true, Duration.ofSeconds(50), null));
        return new Plan(
                "plan" + previewed.size(),
                FixKind.SPREAD,
                "goods:*",
                "cache:6379/0",
                profile.get().name(),
                profile.get().fixes().writes(),
                Shop.START.plusSeconds(300),
                List.of(
                        new KeyGroup("goods:*", null, CacheEvidence.DOCUMENTS, 3, List.of(example)),
                        new KeyGroup("goods:lock:*", Reason.LOCK, null, 2, List.of(example))),
                Load.UNKNOWN,
                new Cost(0, 100, 0, 0, Pace.between(10, 100), Duration.ofSeconds(1), Duration.ofSeconds(45)),
                new Expiries(Shop.START, Duration.ofSeconds(20), List.of(3, 0, 0), List.of(1, 1, 1), 3, 1),
                null,
                null,
                List.of(Caution.NO_CAPACITY));
    }

    @Override
    public Run apply(Plan plan, String typedName) {
        refuseIfTold();
        applied.add(plan.id() + " " + typedName);
        entries.add(0, entry(plan.id(), FixEntry.State.RUNNING));
        return new Run() {
            @Override
            public FixEntry progress() {
                return entries.stream()
                        .filter(entry -> entry.id().equals(plan.id()))
                        .findFirst()
                        .orElseThrow();
            }

            @Override
            public void cancel() {
                FakeFixes.this.cancel(plan.id());
            }

            @Override
            public FixEntry await() {
                throw new AssertionError("The window must not wait for a fix");
            }
        };
    }

    @Override
    public List<FixEntry> journal() {
        return List.copyOf(entries);
    }

    @Override
    public void cancel(String id) {
        entries.replaceAll(
                entry -> entry.id().equals(id) ? entry.ended(Shop.START, FixEntry.State.CANCELLED, null) : entry);
    }

    @Override
    public Sample sample(WarmRecipe recipe) {
        String key = new Template(recipe.key()).fill(column -> "7");
        return new Sample(
                List.of("id"), 200, new Sample.Entry(key, "new page"), new Sample.Entry("goods:1", "old page"), null);
    }

    @Override
    public Bytes observeMarker(String keyOrPattern) {
        return Bytes.utf8("NONE");
    }

    @Override
    public Defence defence(Incident incident) {
        return new Defence("goods:", 5000, true);
    }

    @Override
    public void close() {}

    private void refuseIfTold() {
        if (refusal != null) {
            throw refusal;
        }
    }
}
