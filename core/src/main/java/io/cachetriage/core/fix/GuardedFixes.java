package io.cachetriage.core.fix;

import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.ledger.CacheStats;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.guard.Guard;
import io.cachetriage.core.fix.guard.Preview;
import io.cachetriage.core.fix.guard.Proposal;
import io.cachetriage.core.fix.guard.Run;
import io.cachetriage.core.fix.guard.Runner;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.core.fix.journal.Journal;
import io.cachetriage.core.fix.kinds.invalidate.InvalidateFix;
import io.cachetriage.core.fix.kinds.keepalive.KeepAliveFix;
import io.cachetriage.core.fix.kinds.renew.RenewFix;
import io.cachetriage.core.fix.kinds.shield.Defences;
import io.cachetriage.core.fix.kinds.shield.MarkerRecipe;
import io.cachetriage.core.fix.kinds.shield.ShieldFix;
import io.cachetriage.core.fix.kinds.spread.SpreadFix;
import io.cachetriage.core.fix.kinds.switches.SwitchFix;
import io.cachetriage.core.fix.kinds.undo.UndoFix;
import io.cachetriage.core.fix.kinds.warm.TemplateWarmup;
import io.cachetriage.core.fix.kinds.warm.UrlWarmup;
import io.cachetriage.core.fix.plan.Defence;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.Plan;
import io.cachetriage.core.fix.plan.Sample;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.recipe.TemplateRecipe;
import io.cachetriage.core.model.recipe.UrlRecipe;
import io.cachetriage.core.model.recipe.WarmRecipe;
import io.cachetriage.core.target.Profile;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Leads each request to its remedy, through the guard. */
public final class GuardedFixes implements Fixes {
    private static final int MOST_RUNS = 16;

    private final Supplier<Profile> profile;
    private final Supplier<List<CacheStats>> watched;
    private final Guard guard;
    private final Journal journal;
    private final List<Runner> runs = new CopyOnWriteArrayList<>();

    /** The profile is asked for anew at each call, so that an edit counts at once. So are the caches that a watch sees. */
    public GuardedFixes(Supplier<Profile> profile, Supplier<List<CacheStats>> watched, Guard guard, Journal journal) {
        this.profile = profile;
        this.watched = watched;
        this.guard = guard;
        this.journal = journal;
    }

    @Override
    public List<Offer> offers(Incident incident) {
        return Offers.of(incident, profile.get());
    }

    @Override
    public Plan preview(FixRequest request, int mostKeys) {
        Set<String> refilled = watched.get().stream()
                .filter(cache -> cache.refills() > 0 && !cache.queryClasses().isEmpty())
                .map(CacheStats::prefix)
                .collect(Collectors.toSet());
        return guard.preview(profile.get(), refilled, mostKeys, preview -> propose(request, preview));
    }

    @Override
    public synchronized Run apply(Plan plan, String typedName) {
        runs.removeIf(Runner::isOver);
        if (runs.size() >= MOST_RUNS) {
            throw new Failure(Problem.ANOTHER_FIX_RUNS, runs.get(0).progress().id());
        }
        Runner run = guard.apply(profile.get(), plan, typedName);
        runs.add(run);
        return run;
    }

    @Override
    public List<FixEntry> journal() {
        return journal.entries(Guard.target(profile.get()));
    }

    @Override
    public void cancel(String id) {
        runs.stream()
                .filter(run -> run.progress().id().equals(id))
                .findFirst()
                .ifPresentOrElse(Runner::cancel, () -> journal.askToCancel(id));
    }

    @Override
    public Sample sample(WarmRecipe recipe) {
        return guard.read(
                profile.get(),
                preview -> recipe instanceof UrlRecipe byUrl
                        ? new UrlWarmup(byUrl, preview).sample()
                        : new TemplateWarmup((TemplateRecipe) recipe, preview).sample());
    }

    @Override
    public Bytes observeMarker(String keyOrPattern) {
        return guard.read(profile.get(), preview -> MarkerRecipe.observe(keyOrPattern, preview));
    }

    @Override
    public Defence defence(Incident incident) {
        return guard.read(profile.get(), preview -> Defences.of(incident, preview));
    }

    @Override
    public void close() {
        runs.forEach(Runner::cancel);
        try {
            for (Runner run : runs) {
                run.await();
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private Proposal propose(FixRequest request, Preview preview) {
        if (request instanceof FixRequest.Renew renew) {
            return RenewFix.propose(renew, preview);
        } else if (request instanceof FixRequest.KeepAlive keep) {
            return KeepAliveFix.propose(keep, preview);
        } else if (request instanceof FixRequest.Spread spread) {
            return SpreadFix.propose(spread, preview);
        } else if (request instanceof FixRequest.Warm warm) {
            return warm.recipe() instanceof UrlRecipe byUrl
                    ? new UrlWarmup(byUrl, preview).propose()
                    : new TemplateWarmup((TemplateRecipe) warm.recipe(), preview)
                            .propose(warm.renewCached(), warm.firstOnly());
        } else if (request instanceof FixRequest.Shield shield) {
            return ShieldFix.propose(shield, preview);
        } else if (request instanceof FixRequest.Invalidate invalidate) {
            return InvalidateFix.ofEntries(invalidate.keys(), preview);
        } else if (request instanceof FixRequest.InvalidateMarkers markers) {
            return InvalidateFix.ofMarkers(markers.recipe(), preview);
        } else if (request instanceof FixRequest.MoveSwitch move) {
            return SwitchFix.propose(move, preview);
        }
        return UndoFix.propose(((FixRequest.Undo) request).id(), journal, preview);
    }
}
