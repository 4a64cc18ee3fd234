package io.cachetriage.core.fix.kinds.switches;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.Change;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.access.Value;
import io.cachetriage.core.fix.guard.Groups;
import io.cachetriage.core.fix.guard.KeyFinder;
import io.cachetriage.core.fix.guard.Preview;
import io.cachetriage.core.fix.guard.Proposal;
import io.cachetriage.core.fix.kinds.CachedExamples;
import io.cachetriage.core.fix.plan.Cost;
import io.cachetriage.core.fix.plan.FixKind;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.Pace;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.key.KeySpelling;
import io.cachetriage.core.model.recipe.Switch;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** Moves a declared pointer to a declared value, in the spelling that it has now. */
public final class SwitchFix {
    private static final Pace PACE = Pace.between(100, 100);

    private SwitchFix() {}

    public static Proposal propose(FixRequest.MoveSwitch request, Preview preview) {
        Switch pointer = preview.profile().fixes().switchNamed(request.name());
        String declared = String.join(", ", pointer.values());
        if (!pointer.values().contains(request.value())) {
            throw new Failure(Problem.VALUE_NOT_DECLARED, request.value(), declared);
        }
        KeyState state =
                preview.keys().locate(List.of(pointer.key()), Depth.BRIEF).get(0);
        // Only a declared value shows how the application spells one.
        Bytes current =
                state.value() instanceof Value.Text text && pointer.values().contains(text.text())
                        ? text.bytes()
                        : null;
        Bytes next = current == null
                ? null
                : KeySpelling.of(current)
                        .flatMap(spelling -> spelling.spell(request.value()))
                        .filter(bytes -> Depth.BRIEF.covers(new Value.Text(bytes)))
                        .orElse(null);
        if (current == null || next == null) {
            throw new Failure(Problem.POINTER_UNEXPECTED, pointer.key(), declared);
        }
        return move(
                FixKind.SWITCH,
                pointer.name(),
                pointer,
                Change.replace(state.key(), state.version(), current, next),
                preview);
    }

    /** For a switch and for its undo. */
    public static Proposal move(FixKind kind, String subject, Switch pointer, Change change, Preview preview) {
        Cost cost = preview.cost(0, 0, PACE, PACE.timeFor(1), Duration.ZERO);
        Groups groups = preview.groups();
        long deadline = change.before().deadline();
        if (change.before().equals(change.after())) {
            groups.skip(pointer.key(), Reason.ALREADY_SET, deadline);
            return new Proposal(kind, subject, cost, steps -> {});
        }
        Value.Text next = (Value.Text) Objects.requireNonNull(change.value());
        requireVersion(pointer, next.text(), preview.keys());
        groups.change(
                pointer.key(),
                groups.state(deadline, new Value.Text(Objects.requireNonNull(change.previous()))),
                groups.state(deadline, next));
        return new Proposal(kind, subject, cost, steps -> {
            requireVersion(pointer, next.text(), steps.keys());
            if (steps.finish(List.of(change.publishedOn(pointer.channel()))).isEmpty()) {
                throw new Failure(Problem.POINTER_MOVED, pointer.key());
            }
        });
    }

    private static void requireVersion(Switch pointer, String value, KeyFinder keys) {
        if (pointer.versionKey() == null) {
            return;
        }
        String name = CachedExamples.keyTemplate(pointer.versionKey()).fill(column -> value);
        KeyState version = keys.locate(List.of(name), Depth.BRIEF).get(0);
        if (!version.exists()) {
            throw new Failure(Problem.VERSION_MISSING, name);
        }
        if (version.memory() == 0 && version.value() == null) {
            throw new Failure(Problem.COMMAND_DENIED, "MEMORY USAGE");
        }
        if (version.memory() > pointer.largestVersion()) {
            throw new Failure(Problem.VERSION_TOO_LARGE, name, version.memory(), pointer.largestVersion());
        }
    }
}
