package io.cachetriage.core.fix.kinds.renew;

import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.guard.Groups;
import io.cachetriage.core.fix.guard.Preview;
import io.cachetriage.core.fix.guard.Proposal;
import io.cachetriage.core.fix.kinds.RefillForecast;
import io.cachetriage.core.fix.kinds.TtlExtension;
import io.cachetriage.core.fix.kinds.Ttls;
import io.cachetriage.core.fix.plan.Cost;
import io.cachetriage.core.fix.plan.FixKind;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.Reason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Extends TTLs once. */
public final class RenewFix {
    private RenewFix() {}

    public static Proposal propose(FixRequest.Renew request, Preview preview) {
        Duration ttl = Ttls.checked(request.ttl());
        List<TtlExtension> extensions = new ArrayList<>();
        RefillForecast forecast = new RefillForecast();
        preview.keys()
                .forEach(
                        request.keys(),
                        state -> consider(state, Ttls.jittered(ttl, extensions.size()), preview, forecast)
                                .ifPresent(extensions::add));
        Cost cost = preview.cost(
                0, 0, TtlExtension.PACE, TtlExtension.PACE.timeFor(extensions.size()), forecast.staleness());
        return new Proposal(FixKind.RENEW, request.keys().text(), cost, steps -> TtlExtension.apply(extensions, steps))
                .with(forecast.finish(preview, RefillForecast.mostReads(preview)));
    }

    /** Notes in the preview what becomes of one key. */
    public static Optional<TtlExtension> consider(
            KeyState state, long ttlMillis, Preview preview, RefillForecast forecast) {
        Groups groups = preview.groups();
        long deadline = preview.now() + ttlMillis;
        Reason objection = preview.scope().objection(state);
        if (objection != null || deadline <= state.deadline()) {
            groups.skip(state, objection == null ? Reason.ALREADY_LONGER : objection);
            return Optional.empty();
        }
        groups.change(state.key().text(), groups.state(state.deadline()), groups.state(deadline));
        forecast.add(state.deadline(), deadline);
        return Optional.of(new TtlExtension(state.key(), state.held(), now -> now + ttlMillis));
    }
}
