package io.cachetriage.core.remedy;

import io.cachetriage.core.access.KeyState;
import io.cachetriage.core.fix.Cost;
import io.cachetriage.core.fix.FixKind;
import io.cachetriage.core.fix.FixRequest;
import io.cachetriage.core.fix.Reason;
import io.cachetriage.core.guard.Groups;
import io.cachetriage.core.guard.Preview;
import io.cachetriage.core.guard.Proposal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Extends TTLs once. */
final class Renewal {
    private Renewal() {}

    static Proposal propose(FixRequest.Renew request, Preview preview) {
        Duration ttl = Ttls.checked(request.ttl());
        List<Extension> extensions = new ArrayList<>();
        Forecast forecast = new Forecast();
        preview.keys()
                .forEach(
                        request.keys(),
                        state -> consider(state, Ttls.jittered(ttl, extensions.size()), preview, forecast)
                                .ifPresent(extensions::add));
        Cost cost = preview.cost(0, 0, Extension.PACE, Extension.PACE.timeFor(extensions.size()), forecast.staleness());
        return new Proposal(FixKind.RENEW, request.keys().text(), cost, steps -> Extension.apply(extensions, steps))
                .with(forecast.finish(preview, Forecast.mostReads(preview)));
    }

    /** Notes in the preview what becomes of one key. */
    static Optional<Extension> consider(KeyState state, long ttlMillis, Preview preview, Forecast forecast) {
        Groups groups = preview.groups();
        long deadline = preview.now() + ttlMillis;
        Reason objection = preview.scope().objection(state);
        if (objection != null || deadline <= state.deadline()) {
            groups.skip(state, objection == null ? Reason.ALREADY_LONGER : objection);
            return Optional.empty();
        }
        groups.change(state.key().text(), groups.state(state.deadline()), groups.state(deadline));
        forecast.add(state.deadline(), deadline);
        return Optional.of(new Extension(state.key(), state.held(), now -> now + ttlMillis));
    }
}
