package io.cachetriage.core.model.sampling;

import io.cachetriage.core.model.key.KeyRole;
import io.cachetriage.core.model.observation.FamilySample;
import io.cachetriage.core.model.observation.IdRange;
import io.cachetriage.core.model.observation.IdTally;
import io.cachetriage.core.model.observation.Seconds;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sums one pattern's keys over a tick. */
final class PatternTally {
    /** Under this share of reads finding something, a pattern is a lookup for what is normally not there. */
    private static final double LEAST_SERVED_SHARE = 0.05;

    private final String pattern;
    private final IdTally absentIds = new IdTally();
    private long reads;
    private long refills;
    private long duplicates;
    private long markers;
    private double unfilled;
    private double found;
    private long rebuildMicros;
    private long timedRebuilds;
    private @Nullable IdRange absentRange;
    private final List<Long> presentIds = new ArrayList<>();

    PatternTally(String pattern) {
        this.pattern = pattern;
    }

    void add(TrackedKey key, long tick) {
        reads += key.reads;
        refills += key.refills;
        duplicates += key.duplicates;
        markers += key.markers;
        rebuildMicros += key.rebuildMicros;
        timedRebuilds += key.timedRebuilds;
        found += key.latelyPresent(tick) ? (double) key.reads : 0;
        Long id = key.shape.id();
        if (id != null && key.absent(tick)) {
            absentRange = new IdRange(id, id).including(absentRange);
        } else if (id != null && key.latelyPresent(tick)) {
            presentIds.add(id);
        }
    }

    /** A spot-checked read stands for so many reads of the same outcome. Finding no null marker is no failed lookup. */
    void addChecked(TrackedKey key, double standsFor, long tick) {
        if (key.absent(tick) && key.shape.role() != KeyRole.NULL_MARKER) {
            unfilled += standsFor;
        } else if (key.latelyPresent(tick)) {
            found += standsFor - 1;
        }
    }

    /** Spot checks reach only some keys; the rest of a range of absent ids counts too, unless a cached id lies in it. */
    void settleAbsentRange() {
        if (presentIds.stream().anyMatch(this::inAbsentRange)) {
            absentRange = null;
        }
    }

    void noteRead(TrackedKey key, long tick) {
        Long id = key.shape.id();
        if (key.absent(tick) || (id != null && inAbsentRange(id))) {
            noteFailedLookup(key);
        }
    }

    void noteFailedLookup(TrackedKey key) {
        absentIds.add(key.raw.hashCode(), key.shape.id());
    }

    FamilySample take() {
        long unfilledReads = Math.min(reads, Math.round(unfilled));
        boolean served = found > 0 && found >= LEAST_SERVED_SHARE * reads;
        FamilySample activity = new FamilySample(
                pattern,
                reads,
                refills,
                duplicates,
                markers,
                unfilledReads,
                served,
                absentIds.take(),
                timedRebuilds == 0 ? null : Seconds.ofMicros(rebuildMicros / timedRebuilds));
        rebuildMicros = 0;
        timedRebuilds = 0;
        reads = 0;
        refills = 0;
        duplicates = 0;
        markers = 0;
        unfilled = 0;
        found = 0;
        absentRange = null;
        presentIds.clear();
        return activity;
    }

    private boolean inAbsentRange(long id) {
        return absentRange != null && id >= absentRange.lowest() && id <= absentRange.highest();
    }
}
