package io.cachetriage.core.sampling;

/**
 * One command's effect on one key. The value is already gone.
 *
 * @param micros the server's clock
 * @param part tells the stores that make up one value apart, such as a hash's fields
 */
public record KeyAccess(Type type, RawKey key, long micros, int part) {
    /** The longest value of {@link Type#STORE_TINY}. */
    public static final int TINY_BYTES = 16;

    KeyAccess as(Type newType) {
        return new KeyAccess(newType, key, micros, 0);
    }

    /** What the command does. */
    public enum Type {
        READ,
        STORE,
        STORE_MARKER,
        /** Stores a value of a few bytes, whose hash is the part. */
        STORE_TINY,
        DELETE
    }
}
