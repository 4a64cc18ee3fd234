package io.cachetriage.views.fakes;

import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.views.ports.DrillControl;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Drills that only remember whether they run. */
public final class FakeDrills implements DrillControl {
    public volatile Failure startFailure;

    private final Set<Kind> running = ConcurrentHashMap.newKeySet();

    @Override
    public void start(Kind kind) {
        if (startFailure != null) {
            throw startFailure;
        }
        running.add(kind);
    }

    @Override
    public void stop(Kind kind) {
        running.remove(kind);
    }

    @Override
    public Set<Kind> running() {
        return Set.copyOf(running);
    }
}
