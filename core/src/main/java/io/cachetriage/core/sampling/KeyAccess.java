package io.cachetriage.core.sampling;

/**
 * One command's effect on one key. The value is already gone.
 *
 * @param micros the server's clock
 * @param part tells the stores that make up one value apart, such as a hash's fields
 */
public record KeyAccess(Type type, RawKey key, long micros, int part) {
    /** What the command does. */
    public enum Type {
        READ,
        STORE,
        STORE_MARKER,
        DELETE
    }
}
