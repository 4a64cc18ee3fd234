package io.cachetriage.drills.workload;

import java.io.Serializable;
import java.util.Locale;

/**
 * The goods, numbered from 1 and ranked by popularity. Rank 0 is the featured one, which has readers of its own; the
 * others follow Zipf's law.
 *
 * @param skew Zipf's exponent
 */
public record Goods(int count, double skew, int featuredNumber, IdStyle ids) implements Serializable {
    /** A prime, so that ranks are scattered over the numbers without collisions. */
    public static final int STRIDE = 7919;

    public String id(long number) {
        return ids.id(number);
    }

    public String idAtRank(int rank) {
        return id(1 + ((long) rank * STRIDE + featuredNumber - 1) % count);
    }

    public String featuredId() {
        return id(featuredNumber);
    }

    /** Goods that do not exist, yet are linked to. */
    public String deadId(int index) {
        return id(count + 404L + index * 37L);
    }

    String description() {
        return String.format(Locale.ROOT, "%d goods, skew %.2f", count, skew);
    }
}
