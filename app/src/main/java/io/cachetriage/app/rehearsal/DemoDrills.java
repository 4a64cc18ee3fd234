package io.cachetriage.app.rehearsal;

import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.drills.Demo;
import io.cachetriage.drills.Fault;
import io.cachetriage.views.ports.DrillControl;
import java.util.Set;
import java.util.stream.Collectors;

/** The Drills screen's hold on the demo. */
public final class DemoDrills implements DrillControl {
    private final Demo demo;

    public DemoDrills(Demo demo) {
        this.demo = demo;
    }

    @Override
    public void start(Kind kind) {
        demo.start(Fault.valueOf(kind.name()));
    }

    @Override
    public void stop(Kind kind) {
        demo.stop(Fault.valueOf(kind.name()));
    }

    @Override
    public Set<Kind> running() {
        return demo.running().stream().map(fault -> Kind.valueOf(fault.name())).collect(Collectors.toSet());
    }
}
