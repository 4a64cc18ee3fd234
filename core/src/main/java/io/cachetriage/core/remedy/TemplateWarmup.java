package io.cachetriage.core.remedy;

import io.cachetriage.core.access.Depth;
import io.cachetriage.core.access.Held;
import io.cachetriage.core.access.KeyState;
import io.cachetriage.core.access.Rows;
import io.cachetriage.core.access.Value;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.Caution;
import io.cachetriage.core.fix.FixKind;
import io.cachetriage.core.fix.KeyGroup;
import io.cachetriage.core.fix.Reason;
import io.cachetriage.core.fix.Sample;
import io.cachetriage.core.guard.Groups;
import io.cachetriage.core.guard.Preview;
import io.cachetriage.core.guard.Proposal;
import io.cachetriage.core.guard.Scope;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.key.KeySpelling;
import io.cachetriage.core.recipe.TemplateRecipe;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The preview of a warmup that writes keys and values itself. */
final class TemplateWarmup {
    private final TemplateRecipe recipe;
    private final Preview preview;
    private final Entries entries;
    private final Rows rows;
    private final Map<String, Value> values;
    private final Neighbours neighbours;

    TemplateWarmup(TemplateRecipe recipe, Preview preview) {
        this.recipe = recipe;
        this.preview = preview;
        Ttls.checked(recipe.ttl());
        entries = new Entries(recipe);
        rows = preview.primary().query(recipe.query(), preview.mostKeys());
        values = entries.of(rows, (name, reason) -> preview.groups().skip(name, reason, Held.MISSING));
        neighbours = Neighbours.of(entries.key(), preview);
    }

    Sample sample() {
        Scope scope = preview.scope();
        Sample.Entry first = values.entrySet().stream()
                .findFirst()
                .map(entry -> new Sample.Entry(
                        scope.shownName(entry.getKey()),
                        scope.shownText(entry.getValue().text())))
                .orElse(null);
        return new Sample(rows.columns(), rows.rows().size(), first, neighbours.example(scope), mismatch(neighbours));
    }

    Proposal propose(boolean renewCached) {
        List<String> names = List.copyOf(values.keySet());
        List<KeyState> states = neighbours.locate(names, preview.keys());
        Neighbours known = neighbours.entries().isEmpty() ? among(states) : neighbours;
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
        Forecast renewals = new Forecast();
        List<TemplateWork.Item> items = new ArrayList<>();
        long memory = 0;
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            KeyState state = states.get(i);
            long ttl = Ttls.jittered(recipe.ttl(), items.size());
            Bytes key = spelling.spell(name).orElse(null);
            Reason protection = preview.scope().protection(name);
            if (protection != null || key == null) {
                groups.skip(name, protection == null ? Reason.UNUSABLE_ROW : protection, state.deadline());
            } else if (!state.exists()) {
                Value value = Objects.requireNonNull(values.get(name));
                memory += Probation.memory(key, value);
                groups.change(name, KeyGroup.State.ABSENT, groups.state(preview.now() + ttl, value));
                items.add(new TemplateWork.Item(name, key, ttl, Held.NOTHING));
            } else if (renewCached) {
                Renewal.consider(state, ttl, preview, renewals)
                        .ifPresent(extension -> items.add(new TemplateWork.Item(name, state.key(), ttl, state.held())));
            } else {
                groups.skip(state, Reason.ALREADY_CACHED);
            }
        }
        preview.requireMemory(memory);
        TemplateWork work = new TemplateWork(recipe.query(), entries, items, renewCached, preview.mostKeys());
        int queries = work.queries();
        Duration time = TemplateWork.PACE.timeFor(items.size()).plus(rows.time().multipliedBy(2L * queries));
        return new Proposal(
                FixKind.WARM,
                recipe.key(),
                preview.cost(queries, memory, TemplateWork.PACE, time, renewals.staleness()),
                work::run);
    }

    /** The rows' own keys, for ids with a colon in them, which a search for the template's shape passes over. */
    private Neighbours among(List<KeyState> states) {
        return new Neighbours(preview
                .keys()
                .inspect(
                        states.stream()
                                .filter(state ->
                                        state.exists() && !preview.scope().holdsMarker(state))
                                .limit(10)
                                .map(KeyState::key)
                                .toList(),
                        Depth.WHOLE)
                .stream()
                .filter(KeyState::exists)
                .toList());
    }

    private @Nullable Failure mismatch(Neighbours known) {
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
