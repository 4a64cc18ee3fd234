package io.cachetriage.drills;

import java.time.Duration;
import java.util.Set;

/** A situation to rehearse, and what is really wrong in it. */
public final class Drill {
    enum Trait {
        UNDER_WAY_AT_START,
        SHOP_USES_RELAY,
        CONSOLE_USES_RELAY,
        RUNS_AN_HOUR,
        SLIDES,
        TAKES_A_CORE
    }

    private final String name;
    private final String description;
    private final Script script;
    private final Set<Trait> traits;

    Drill(String name, String description, Script script, Trait... traits) {
        this.name = name;
        this.description = description;
        this.script = script;
        this.traits = Set.of(traits);
    }

    public String name() {
        return name;
    }

    public String description() {
        return description;
    }

    /** Empty when the drill is harmless. */
    public Set<Truth> truth() {
        return script.truth();
    }

    /** Whether to strike before the console connects. */
    public boolean underWayAtStart() {
        return has(Trait.UNDER_WAY_AT_START);
    }

    /** Whether it must not share the machine with other drills. */
    public boolean runsAlone() {
        return has(Trait.TAKES_A_CORE);
    }

    /** How long its fault takes to come about in full. */
    public Duration onset() {
        return has(Trait.SLIDES) ? Avalanches.SLIDE : Duration.ZERO;
    }

    Script script() {
        return script;
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    @Override
    public String toString() {
        return name;
    }
}
