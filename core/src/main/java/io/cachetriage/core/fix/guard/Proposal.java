package io.cachetriage.core.fix.guard;

import io.cachetriage.core.fix.plan.Cost;
import io.cachetriage.core.fix.plan.Defence;
import io.cachetriage.core.fix.plan.Expiries;
import io.cachetriage.core.fix.plan.FixKind;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a remedy proposes, besides the keys that it noted in the preview.
 *
 * @param work runs only once the guard has let the plan through
 */
public record Proposal(
        FixKind kind,
        String subject,
        Cost cost,
        Consumer<Steps> work,
        @Nullable Expiries expiries,
        @Nullable Instant endsAt,
        @Nullable Defence defence) {
    public Proposal(FixKind kind, String subject, Cost cost, Consumer<Steps> work) {
        this(kind, subject, cost, work, null, null, null);
    }

    public Proposal with(@Nullable Expiries newExpiries) {
        return new Proposal(kind, subject, cost, work, newExpiries, endsAt, defence);
    }
}
