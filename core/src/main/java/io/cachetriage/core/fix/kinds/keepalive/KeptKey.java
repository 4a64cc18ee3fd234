package io.cachetriage.core.fix.kinds.keepalive;

import io.cachetriage.core.fix.access.Change;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.evidence.JudgedKey;
import io.cachetriage.core.fix.evidence.KeyFamily;
import io.cachetriage.core.fix.guard.KeyJudge;
import io.cachetriage.core.fix.guard.Steps;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.model.key.Bytes;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** One key of a keep-alive, with the deadline that it was last known to have. */
final class KeptKey {
    /**
     * The stragglers of a stampede store the key again with its short TTL. After a renewal that would look like a
     * deliberate shortening, so a deadline has to stand this long first.
     */
    private static final Duration SETTLING = Duration.ofMillis(400);

    private static final Duration URGENT = Duration.ofMillis(1_200);

    private final long ttlMillis;
    private Bytes key;
    private KeyFamily family;
    private boolean spellingUnknown;
    private long deadline;
    private long deadlineSince = Long.MAX_VALUE;
    private boolean counted;
    private Reason unrenewed = Reason.MISSING;

    KeptKey(JudgedKey previewed, boolean spellingUnknown, long ttlMillis) {
        this.key = previewed.key();
        this.family = previewed.family();
        this.deadline = previewed.deadline();
        this.spellingUnknown = spellingUnknown;
        this.ttlMillis = ttlMillis;
    }

    Bytes key() {
        return key;
    }

    void locate(Steps steps) {
        if (spellingUnknown) {
            KeyState found =
                    steps.keys().locate(List.of(key.text()), Depth.NONE).get(0);
            key = found.key();
            spellingUnknown = !found.exists();
        }
    }

    /** If so, someone wants the key gone sooner, and it must be let go. */
    boolean wasShortened(KeyState state, Steps steps) {
        boolean shortened = state.expires()
                && state.deadline()
                        < deadline - steps.cache().deadlineTolerance().toMillis();
        if (shortened) {
            unrenewed = Reason.SHORTENED;
        }
        return shortened;
    }

    Optional<Change> check(KeyState state, long now, Duration below, Steps steps) {
        boolean moved = Math.abs(state.deadline() - deadline)
                > steps.cache().deadlineTolerance().toMillis();
        deadlineSince = moved ? now : Math.min(deadlineSince, now);
        deadline = state.deadline();
        if (family.evidence() == null && moved && state.exists()) {
            KeyJudge judge = new KeyJudge(steps.scope(), steps.cache(), false);
            judge.add(state);
            family = judge.judge().get(0).family();
        }
        Reason objection = steps.scope().objection(family, state);
        unrenewed = objection == null ? Reason.ALREADY_LONGER : objection;
        long left = deadline - now;
        boolean settled = now - deadlineSince >= SETTLING.toMillis() || left < URGENT.toMillis();
        return objection == null && settled && left < below.toMillis()
                ? Optional.of(Change.expire(key, state.version(), now + ttlMillis))
                : Optional.empty();
    }

    void renewed(Change change, Steps steps) {
        deadline = change.after().deadline();
        if (!counted) {
            counted = true;
            steps.done(1);
        }
    }

    /** Counts a key that was never renewed. */
    void account(Steps steps) {
        if (!counted) {
            counted = true;
            steps.count(unrenewed, 1);
        }
    }
}
