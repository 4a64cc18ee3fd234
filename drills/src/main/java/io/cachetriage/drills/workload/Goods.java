package io.cachetriage.drills.workload;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.Serializable;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;

/**
 * The goods, numbered from 1 and ranked by popularity. Rank 0 is the featured one, which has readers of its own; the
 * others follow Zipf's law.
 *
 * @param skew Zipf's exponent
 * @param uuids whether an id is a UUID made from the number instead of the number itself
 */
public record Goods(int count, double skew, int featuredNumber, boolean uuids) implements Serializable {
    /** A prime, so that ranks are scattered over the numbers without collisions. */
    public static final int STRIDE = 7919;

    public String id(long number) {
        return uuids ? uuid(number) : Long.toString(number);
    }

    public boolean isId(String text) {
        return text.matches(uuids ? "[0-9a-f-]{36}" : "0|-?[1-9][0-9]{0,17}");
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

    /** An SQL expression that gives the same id as {@link #id}. */
    public String idInSql(String number) {
        return uuids
                ? "INSERT(INSERT(INSERT(INSERT(MD5(" + number + "), 21, 0, '-'), 17, 0, '-'), 13, 0, '-'), 9, 0, '-')"
                : number;
    }

    String description() {
        return String.format(Locale.ROOT, "%d goods, skew %.2f", count, skew);
    }

    private static String uuid(long number) {
        try {
            byte[] hash = MessageDigest.getInstance("MD5")
                    .digest(Long.toString(number).getBytes(US_ASCII));
            return new StringBuilder(HexFormat.of().formatHex(hash))
                    .insert(20, '-')
                    .insert(16, '-')
                    .insert(12, '-')
                    .insert(8, '-')
                    .toString();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
