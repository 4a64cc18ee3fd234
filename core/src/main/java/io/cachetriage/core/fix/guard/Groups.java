package io.cachetriage.core.fix.guard;

import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.access.KeyVersion;
import io.cachetriage.core.fix.access.Value;
import io.cachetriage.core.fix.plan.KeyGroup;
import io.cachetriage.core.fix.plan.Reason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers a plan's keys by pattern and outcome. */
public final class Groups {
    private static final int MOST_GROUPS = 40;
    private static final int MOST_EXAMPLES = 3;

    private record Label(String pattern, @Nullable Reason skipped) {}

    private static final class Members {
        final List<KeyGroup.Example> examples = new ArrayList<>();
        int count;
    }

    private final Map<Label, Members> groups = new LinkedHashMap<>();
    private final Scope scope;
    private final long now;

    Groups(Scope scope, long now) {
        this.scope = scope;
        this.now = now;
    }

    public void change(String name, KeyGroup.State before, KeyGroup.State after) {
        add(name, null, before, after);
    }

    public void skip(String name, Reason reason, long deadline) {
        add(name, reason, state(deadline), state(deadline));
    }

    public void skip(KeyState key, Reason reason) {
        skip(key.key().text(), reason, key.deadline());
    }

    public KeyGroup.State state(long deadline) {
        return state(deadline, null);
    }

    public KeyGroup.State state(long deadline, @Nullable Value value) {
        Duration ttl = deadline < 0 ? null : Duration.ofMillis(Math.max(0, deadline - now));
        return new KeyGroup.State(deadline != KeyVersion.MISSING, ttl, value == null ? null : value.text());
    }

    List<KeyGroup> list() {
        return groups.entrySet().stream()
                .map(group -> new KeyGroup(
                        group.getKey().pattern(),
                        group.getKey().skipped(),
                        group.getValue().count,
                        List.copyOf(group.getValue().examples)))
                .sorted(Comparator.comparing((KeyGroup group) -> group.skipped() != null)
                        .thenComparing(KeyGroup::count, Comparator.reverseOrder()))
                .toList();
    }

    private void add(String name, @Nullable Reason reason, KeyGroup.State before, KeyGroup.State after) {
        Label label = new Label(scope.pattern(name), reason);
        if (groups.size() >= MOST_GROUPS && !groups.containsKey(label)) {
            label = new Label("…", reason);
        }
        Members members = groups.computeIfAbsent(label, unused -> new Members());
        if (members.count++ < MOST_EXAMPLES) {
            members.examples.add(new KeyGroup.Example(scope.shownName(name), masked(before), masked(after)));
        }
    }

    private KeyGroup.State masked(KeyGroup.State state) {
        String value = state.value();
        return value == null ? state : new KeyGroup.State(state.exists(), state.ttl(), scope.shownText(value));
    }
}
