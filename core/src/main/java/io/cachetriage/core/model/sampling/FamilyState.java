package io.cachetriage.core.model.sampling;

import io.cachetriage.core.model.observation.IdTally;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** What one family of keys has shown of itself over many ticks. */
final class FamilyState {
    /** Fields with digits are ids, while an object has a few fields with plain names. */
    private static final int FEWEST_ID_FIELDS = 6;

    private static final int FEWEST_NAMED_FIELDS = 64;
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_.@-]+");
    /** Under this share of reads finding something, a family is a lookup for what is normally not there. */
    private static final double LEAST_SERVED_SHARE = 0.05;
    /** A null marker's key takes no more than this in Redis, whatever wraps it. */
    private static final long LARGEST_MARKER_BYTES = 512;

    private static final double TICKS_REMEMBERED = 30;
    private static final int READS_OF_USUAL_SIZE = 200;
    private static final double FEWEST_MORE_CHANGES = 8;
    private static final double DEVIATIONS = 5;

    final String pattern;
    final IdTally absentIds = new IdTally();
    private final Set<Integer> fields = new HashSet<>();
    private int idFields;
    private long reads;
    private double found;
    private boolean served;
    private double usualSize;
    private int sizes;
    private double meanChanges;
    private double meanSquaredChanges;
    private long changesTick;

    FamilyState(String pattern) {
        this.pattern = pattern;
    }

    void noteFieldRead(String field) {
        if (!inHash()
                && fields.add(field.hashCode())
                && !PLAIN_NAME.matcher(field).matches()) {
            idFields++;
        }
    }

    boolean inHash() {
        return idFields >= FEWEST_ID_FIELDS || fields.size() >= FEWEST_NAMED_FIELDS;
    }

    /** Once it has served, no flood of absent ids undoes that. */
    boolean servedAfter(long moreReads, double moreFound) {
        reads += moreReads;
        found += moreFound;
        served |= found >= Math.max(2, LEAST_SERVED_SHARE * (double) reads);
        return served;
    }

    void noteSizeOfHit(long bytes) {
        if (!isSmall(bytes)) {
            sizes = Math.min(READS_OF_USUAL_SIZE, sizes + 1);
            usualSize += ((double) bytes - usualSize) / sizes;
        }
    }

    boolean isSmall(long bytes) {
        return bytes <= LARGEST_MARKER_BYTES && (double) bytes <= usualSize / 2;
    }

    /** Takes in a tick's changes, and says whether they are far more than lately. */
    boolean movedBy(double changes, long tick) {
        double weight = 1 / Math.min(TICKS_REMEMBERED, (double) tick);
        double keptOverQuietTicks = Math.pow(1 - weight, (double) (tick - changesTick - 1));
        double mean = meanChanges * keptOverQuietTicks;
        double squared = meanSquaredChanges * keptOverQuietTicks;
        meanChanges = mean + weight * (changes - mean);
        meanSquaredChanges = squared + weight * (changes * changes - squared);
        changesTick = tick;
        double deviation = Math.sqrt(Math.max(mean, squared - mean * mean));
        return changes - mean > FEWEST_MORE_CHANGES + Math.max(mean / 2, DEVIATIONS * deviation);
    }
}
