package io.cachetriage.core.fix.kinds.keepalive;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.Change;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.evidence.JudgedKey;
import io.cachetriage.core.fix.guard.Groups;
import io.cachetriage.core.fix.guard.KeyFinder;
import io.cachetriage.core.fix.guard.Preview;
import io.cachetriage.core.fix.guard.Proposal;
import io.cachetriage.core.fix.guard.Steps;
import io.cachetriage.core.fix.kinds.Ttls;
import io.cachetriage.core.fix.plan.Caution;
import io.cachetriage.core.fix.plan.Cost;
import io.cachetriage.core.fix.plan.FixKind;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.Pace;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.fix.plan.Selection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Renews a few keys again and again, until a stated time. */
public final class KeepAliveFix {
    private static final int MOST_KEYS = 1_000;
    private static final int CHECKS_PER_THRESHOLD = 10;
    private static final Duration LONGEST_CHECK = Duration.ofMillis(500);
    private static final Pace PACE = Pace.between(2_000, 10_000);

    private final FixRequest.KeepAlive request;
    private final List<KeptKey> keys = new ArrayList<>();
    private final long end;

    private KeepAliveFix(FixRequest.KeepAlive request, long now) {
        this.request = request;
        this.end = now + request.length().toMillis();
    }

    public static Proposal propose(FixRequest.KeepAlive request, Preview preview) {
        Ttls.checked("ttl", request.ttl(), Ttls.SHORTEST.multipliedBy(2), Ttls.LONGEST);
        Ttls.checked("below", request.below(), Ttls.SHORTEST, request.ttl().minus(Ttls.SHORTEST));
        Ttls.checked("keep-alive", request.length(), Ttls.SHORTEST, Duration.ofDays(1));
        KeepAliveFix keeping = new KeepAliveFix(request, preview.now());
        boolean named = !KeyFinder.names(request.keys()).isEmpty();
        Groups groups = preview.groups();
        for (JudgedKey key : preview.judge(request.keys())) {
            Reason objection = key.objection();
            // A hot key may be in the middle of a rebuild. It is judged once the application has stored it.
            if (objection == null
                    || (objection == Reason.MISSING && (named || request.keys() instanceof Selection.Hottest))) {
                long ttl = Ttls.jittered(request.ttl(), keeping.keys.size());
                keeping.keys.add(new KeptKey(key, objection != null && named, ttl));
                groups.change(key, groups.state(Math.max(key.deadline(), preview.now() + ttl)));
            } else {
                groups.skip(key, objection);
            }
        }
        if (keeping.keys.size() > MOST_KEYS) {
            throw new Failure(Problem.TOO_MANY_TO_KEEP, MOST_KEYS);
        }
        preview.caution(Caution.NEEDS_CONSOLE);
        Cost cost = preview.cost(0, 0, PACE, request.length(), request.length().plus(request.ttl()));
        return new Proposal(
                FixKind.KEEP_ALIVE,
                request.keys().text(),
                cost,
                keeping::run,
                null,
                Instant.ofEpochMilli(keeping.end),
                null);
    }

    private void run(Steps steps) {
        Duration interval =
                Collections.min(List.of(LONGEST_CHECK, request.below().dividedBy(CHECKS_PER_THRESHOLD)));
        try {
            boolean going = true;
            while (going && !keys.isEmpty() && steps.cache().now() < end) {
                going = steps.inBatches(List.copyOf(keys), MOST_KEYS, batch -> check(batch, steps))
                        && steps.rest(interval);
            }
        } finally {
            keys.forEach(key -> key.account(steps));
        }
    }

    private void check(List<KeptKey> batch, Steps steps) {
        batch.forEach(key -> key.locate(steps));
        List<KeyState> states =
                steps.cache().inspect(batch.stream().map(KeptKey::key).toList(), Depth.SMALL);
        long now = steps.cache().now();
        Map<Change, KeptKey> due = new LinkedHashMap<>();
        for (int i = 0; i < batch.size(); i++) {
            KeptKey key = batch.get(i);
            if (key.wasShortened(states.get(i), steps)) {
                keys.remove(key);
                key.account(steps);
            } else {
                key.check(states.get(i), now, request.below(), steps).ifPresent(change -> due.put(change, key));
            }
        }
        steps.write(
                List.copyOf(due.keySet()),
                made -> made.forEach(
                        change -> Objects.requireNonNull(due.get(change)).renewed(change, steps)));
    }
}
