package io.cachetriage.core.fix.kinds.renew;

import io.cachetriage.core.fix.evidence.JudgedKey;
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
import java.util.Objects;
import java.util.Optional;

/** Extends TTLs once. */
public final class RenewFix {
    private RenewFix() {}

    public static Proposal propose(FixRequest.Renew request, Preview preview) {
        Duration ttl = Ttls.checked(request.ttl());
        List<TtlExtension> extensions = new ArrayList<>();
        RefillForecast forecast = new RefillForecast();
        for (JudgedKey key : preview.judge(request.keys())) {
            consider(key, Ttls.jittered(ttl, extensions.size()), preview, forecast)
                    .ifPresent(extensions::add);
        }
        Cost cost = preview.cost(
                0, 0, TtlExtension.PACE, TtlExtension.timeFor(extensions.size(), preview), forecast.staleness());
        return new Proposal(FixKind.RENEW, request.keys().text(), cost, steps -> TtlExtension.apply(extensions, steps))
                .with(forecast.finish(preview, RefillForecast.mostReads(preview)));
    }

    /** Notes in the preview what becomes of one key. */
    public static Optional<TtlExtension> consider(
            JudgedKey key, long ttlMillis, Preview preview, RefillForecast forecast) {
        Groups groups = preview.groups();
        long deadline = preview.now() + ttlMillis;
        if (key.objection() != null || deadline <= key.deadline()) {
            groups.skip(key, Objects.requireNonNullElse(key.objection(), Reason.ALREADY_LONGER));
            return Optional.empty();
        }
        groups.change(key, groups.state(deadline));
        forecast.add(key.deadline(), deadline);
        return Optional.of(new TtlExtension(key, now -> now + ttlMillis));
    }
}
