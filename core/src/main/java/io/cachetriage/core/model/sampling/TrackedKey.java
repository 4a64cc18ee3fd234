package io.cachetriage.core.model.sampling;

import io.cachetriage.core.model.key.KeyRole;
import io.cachetriage.core.model.key.KeyShape;
import io.cachetriage.core.model.observation.Seconds;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one key. MONITOR does not say hit or miss, so it is inferred: a store after a read is a refill, and
 * stores that follow it closely, as many as there were readers, are duplicates of that rebuild.
 */
final class TrackedKey {
    private static final long STAMPEDE_GAP_MICROS = 250_000;
    /** A delete this close before a store is part of the rebuild, as in DEL then RPUSH. */
    private static final long REPLACE_MICROS = 5_000;

    private static final long LONGEST_REBUILD_MICROS = 5_000_000;
    private static final int FEW_READS = 3;
    private static final int MEMORY_TICKS = 5;
    private static final long NEVER = Long.MIN_VALUE / 2;

    final RawKey raw;
    final String text;
    final KeyShape shape;

    long reads;
    long writes;
    long refills;
    long duplicates;
    long markers;
    boolean foundMissing;
    /** Summed over the refills and markers that were timed. */
    long rebuildMicros;

    long timedRebuilds;

    private final ReadTimes readTimes = new ReadTimes();
    private long unansweredReads;
    private long stores;
    private long waitingReaders;
    private long storedMicros = NEVER;
    private long deletedMicros = NEVER;
    private int storedPart;
    private long presentTick = NEVER;
    private long deletedTick = NEVER;

    TrackedKey(RawKey raw, String text, KeyShape shape) {
        this.raw = raw;
        this.text = text;
        this.shape = shape;
    }

    void apply(KeyAccess access, long tick) {
        switch (access.type()) {
            case READ -> {
                reads++;
                unansweredReads++;
                readTimes.add(access.micros());
            }
            case DELETE -> {
                deletedMicros = access.micros();
                deletedTick = tick;
            }
            case STORE, STORE_MARKER, STORE_SMALL -> store(access, tick);
        }
    }

    private void store(KeyAccess access, long tick) {
        presentTick = tick;
        writes++;
        boolean deletedBetween = deletedMicros > storedMicros && access.micros() - deletedMicros > REPLACE_MICROS;
        boolean sameRebuild = access.micros() - storedMicros <= STAMPEDE_GAP_MICROS && !deletedBetween;
        if (sameRebuild && access.part() != storedPart) {
            return;
        }
        if (shape.role() == KeyRole.NULL_MARKER
                || (shape.role() == KeyRole.CACHE && access.type() == KeyAccess.Type.STORE_MARKER)) {
            markers++;
        } else if (shape.role() == KeyRole.CACHE) {
            if (sameRebuild && waitingReaders > 0) {
                duplicates++;
            } else if (unansweredReads > 0) {
                refills++;
            }
        }
        if (sameRebuild) {
            stores++;
        } else {
            stores = 1;
            time(access);
        }
        waitingReaders = Math.max(sameRebuild ? waitingReaders : 0, unansweredReads) - 1;
        unansweredReads = 0;
        storedMicros = access.micros();
        storedPart = access.part();
    }

    private void time(KeyAccess firstStore) {
        readTimes.noteStore(firstStore.micros());
        long micros = readTimes.rebuildMicros(1);
        // A key that is read often has hits among its last reads, and one read long ago was not rebuilt for that read.
        if (unansweredReads > 0 && unansweredReads <= FEW_READS && micros < LONGEST_REBUILD_MICROS) {
            rebuildMicros += micros;
            timedRebuilds++;
        }
    }

    @Nullable
    Double stampedeSeconds() {
        return duplicates < 2 ? null : Seconds.ofMicros(readTimes.rebuildMicros(stores));
    }

    boolean awaitsValue() {
        return unansweredReads > 0 && shape.role() == KeyRole.CACHE;
    }

    void foundPresent(long tick) {
        presentTick = tick;
    }

    boolean latelyPresent(long tick) {
        return tick - presentTick <= MEMORY_TICKS;
    }

    boolean latelyDeleted(long tick) {
        return tick - deletedTick <= MEMORY_TICKS;
    }

    /** A key that was just there and is being rebuilt is missing, but not absent. */
    boolean absent(long tick) {
        return foundMissing && !latelyPresent(tick);
    }

    long misses(long tick) {
        return absent(tick) ? reads : Math.min(reads, refills + markers) + duplicates;
    }

    void endTick() {
        reads = 0;
        writes = 0;
        refills = 0;
        duplicates = 0;
        markers = 0;
        foundMissing = false;
        rebuildMicros = 0;
        timedRebuilds = 0;
    }
}
