package io.cachetriage.core.fix.kinds.warm;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.access.KeyVersion;
import io.cachetriage.core.fix.access.Rows;
import io.cachetriage.core.fix.access.Value;
import io.cachetriage.core.fix.evidence.JudgedKey;
import io.cachetriage.core.fix.guard.Groups;
import io.cachetriage.core.fix.guard.KeyJudge;
import io.cachetriage.core.fix.guard.Preview;
import io.cachetriage.core.fix.guard.Proposal;
import io.cachetriage.core.fix.guard.Scope;
import io.cachetriage.core.fix.kinds.CachedExamples;
import io.cachetriage.core.fix.kinds.RefillForecast;
import io.cachetriage.core.fix.kinds.Ttls;
import io.cachetriage.core.fix.kinds.TwoPhaseCacheWrite;
import io.cachetriage.core.fix.kinds.renew.RenewFix;
import io.cachetriage.core.fix.plan.Caution;
import io.cachetriage.core.fix.plan.FixKind;
import io.cachetriage.core.fix.plan.KeyGroup;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.fix.plan.Sample;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.key.KeySpelling;
import io.cachetriage.core.model.recipe.TemplateRecipe;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The preview of a warmup that writes keys and values itself. */
public final class TemplateWarmup {
    private final TemplateRecipe recipe;
    private final Preview preview;
    private final TemplateEntries entries;
    private final Rows rows;
    private final Map<String, Value> values;
    private final CachedExamples neighbours;

    public TemplateWarmup(TemplateRecipe recipe, Preview preview) {
        this.recipe = recipe;
        this.preview = preview;
        Ttls.checked(recipe.ttl());
        entries = new TemplateEntries(recipe);
        rows = preview.primary().query(recipe.query(), preview.mostKeys());
        values = entries.of(rows, (name, reason) -> preview.groups().skip(name, reason, KeyVersion.MISSING));
        neighbours = CachedExamples.of(entries.key(), preview);
    }

    public Sample sample() {
        Scope scope = preview.scope();
        Sample.Entry first = values.entrySet().stream()
                .findFirst()
                .map(entry -> new Sample.Entry(
                        scope.shownName(entry.getKey()),
                        scope.shownText(entry.getValue().text())))
                .orElse(null);
        return new Sample(rows.columns(), rows.rows().size(), first, neighbours.example(scope), mismatch(neighbours));
    }

    public Proposal propose(boolean renewCached, boolean firstOnly) {
        List<String> names = List.copyOf(values.keySet());
        List<KeyState> states = neighbours.locate(
                names, preview.keys(), renewCached ? preview.keys().harmlessDepth() : Depth.NONE);
        CachedExamples known = neighbours.entries().isEmpty() ? among(states) : neighbours;
        Failure mismatch = mismatch(known);
        if (mismatch != null) {
            throw mismatch;
        }
        if (known.entries().isEmpty()) {
            preview.caution(Caution.NOTHING_TO_COMPARE);
        }
        KeySpelling spelling =
                known.spelling().orElse(recipe.serialisedKeys() ? KeySpelling.SERIALISED : KeySpelling.PLAIN);
        Groups groups = preview.groups();
        RefillForecast renewals = new RefillForecast();
        List<TemplateWarmupRun.Item> items = new ArrayList<>();
        Iterator<JudgedKey> cached = renewCached ? judgeCached(states).iterator() : Collections.emptyIterator();
        boolean room = true;
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            KeyState state = states.get(i);
            long ttl = Ttls.jittered(recipe.ttl(), items.size());
            Bytes key = spelling.spell(name).orElse(null);
            Reason protection = preview.scope().protection(name);
            JudgedKey judged = renewCached && state.exists() ? cached.next() : null;
            if (protection != null || key == null) {
                groups.skip(name, protection == null ? Reason.UNUSABLE_ROW : protection, state.deadline());
            } else if (firstOnly && !items.isEmpty()) {
                groups.skip(state, Reason.NOT_FIRST);
            } else if (!state.exists()) {
                Value value = Objects.requireNonNull(values.get(name));
                // The rows come hottest first, so the share goes to those that matter most.
                room = room && preview.memory().take(TwoPhaseCacheWrite.memory(key, value));
                if (room) {
                    groups.change(name, KeyGroup.State.ABSENT, groups.state(preview.now() + ttl, value));
                    items.add(new TemplateWarmupRun.Item(name, key, ttl, null));
                } else {
                    groups.skip(state, Reason.OVER_MEMORY_SHARE);
                }
            } else if (judged != null) {
                RenewFix.consider(judged, ttl, preview, renewals)
                        .ifPresent(extension -> items.add(new TemplateWarmupRun.Item(name, state.key(), ttl, judged)));
            } else {
                groups.skip(state, Reason.ALREADY_CACHED);
            }
        }

        TemplateWarmupRun work = new TemplateWarmupRun(recipe.query(), entries, items, preview.mostKeys());
        int queries = work.queries();
        Duration time = work.time(rows.time(), preview);
        return new Proposal(
                FixKind.WARM,
                recipe.key(),
                preview.cost(queries, preview.memory().taken(), TemplateWarmupRun.PACE, time, renewals.staleness()),
                work::run);
    }

    private List<JudgedKey> judgeCached(List<KeyState> states) {
        KeyJudge judge = new KeyJudge(preview.scope(), preview.access().cache(), true);
        states.stream().filter(KeyState::exists).forEach(judge::add);
        return judge.judge();
    }

    /** The rows' own keys, for ids with a colon in them, which a search for the template's shape passes over. */
    private CachedExamples among(List<KeyState> states) {
        return new CachedExamples(preview
                .keys()
                .inspect(
                        states.stream()
                                .filter(KeyState::exists)
                                .limit(10)
                                .map(KeyState::key)
                                .toList(),
                        Depth.WHOLE)
                .stream()
                .filter(state -> state.exists() && !preview.scope().holdsMarker(state))
                .toList());
    }

    private @Nullable Failure mismatch(CachedExamples known) {
        if (recipe.format() == TemplateRecipe.Format.JSON) {
            for (Map.Entry<String, Value> entry : values.entrySet()) {
                if (entry.getValue() instanceof Value.Text text
                        && preview.access().outline(text.bytes()) == null) {
                    return new Failure(Problem.NOT_JSON, preview.scope().shownName(entry.getKey()));
                }
            }
        }
        return new FormatCheck(preview.access()).mismatch(values.values(), known);
    }
}
