package io.cachetriage.drills;

import io.cachetriage.drills.workload.Need;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One change to a running shop, with what is true once it has struck.
 *
 * @param setUps done before anyone watches
 * @param deadlines done shortly before the strike, whose moment they are told
 * @param strikes done at that moment
 * @param mends done to return to normal, where one change follows another
 */
record Script(
        Set<Truth> truth,
        Set<Need> needs,
        List<Consumer<Scene>> setUps,
        List<BiConsumer<Scene, Instant>> deadlines,
        List<Consumer<Scene>> strikes,
        List<Consumer<Scene>> mends) {
    static Script harmless(Need... needs) {
        return new Script(Set.of(), Set.of(needs), List.of(), List.of(), List.of(), List.of());
    }

    static Script of(Truth truth, Need... needs) {
        return new Script(Set.of(truth), Set.of(needs), List.of(), List.of(), List.of(), List.of());
    }

    Script setUp(Consumer<Scene> step) {
        return new Script(truth, needs, joined(setUps, List.of(step)), deadlines, strikes, mends);
    }

    Script deadline(BiConsumer<Scene, Instant> step) {
        return new Script(truth, needs, setUps, joined(deadlines, List.of(step)), strikes, mends);
    }

    Script strike(Consumer<Scene> step) {
        return new Script(truth, needs, setUps, deadlines, joined(strikes, List.of(step)), mends);
    }

    Script mend(Consumer<Scene> step) {
        return new Script(truth, needs, setUps, deadlines, strikes, joined(mends, List.of(step)));
    }

    Script needing(Need... more) {
        return and(harmless(more));
    }

    /** Both changes at the same moment. */
    Script and(Script other) {
        return new Script(
                Set.copyOf(joined(truth, other.truth)),
                Set.copyOf(joined(needs, other.needs)),
                joined(setUps, other.setUps),
                joined(deadlines, other.deadlines),
                joined(strikes, other.strikes),
                joined(mends, other.mends));
    }

    void setUpOn(Scene scene) {
        setUps.forEach(step -> step.accept(scene));
    }

    /** Returns the moment at which the change took effect. */
    Instant strikeOn(Scene scene) {
        Instant moment = deadlines.isEmpty() ? Instant.now() : scene.nextDeadline();
        deadlines.forEach(step -> step.accept(scene, moment));
        scene.background().pauseUntil(moment);
        strikes.forEach(step -> step.accept(scene));
        return moment;
    }

    void mendOn(Scene scene) {
        mends.forEach(step -> step.accept(scene));
    }

    private static <T> List<T> joined(Collection<T> first, Collection<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
