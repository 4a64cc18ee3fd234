package io.cachetriage.core.fix.access;

import io.cachetriage.core.model.key.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * One compare-and-set.
 *
 * @param value what is stored, by the actions that store
 * @param previous the string that a replacement replaces
 * @param channel where a replacement publishes its new string, in the same atomic step
 */
public record Change(
        Action action,
        Bytes key,
        KeyVersion before,
        KeyVersion after,
        @Nullable Value value,
        @Nullable Bytes previous,
        @Nullable String channel) {

    /** What is done to the key. */
    public enum Action {
        EXPIRE,
        CREATE,
        /** Stores another string and keeps the deadline. */
        REPLACE,
        DELETE
    }

    /** Only for a key that has a deadline: any other would be given one. */
    public static Change expire(Bytes key, KeyVersion before, long deadline) {
        if (before.deadline() < 0 || deadline < 0) {
            throw new IllegalArgumentException("Only a deadline can be moved");
        }
        return new Change(Action.EXPIRE, key, before, before.until(deadline), null, null, null);
    }

    public static Change create(Bytes key, Value value, long deadline) {
        return new Change(
                Action.CREATE,
                key,
                KeyVersion.NOTHING,
                new KeyVersion(deadline, Depth.WHOLE, value.digest()),
                value,
                null,
                null);
    }

    public static Change replace(Bytes key, KeyVersion before, Bytes previous, Bytes next) {
        Value value = new Value.Text(next);
        return new Change(
                Action.REPLACE,
                key,
                before,
                new KeyVersion(before.deadline(), before.depth(), value.digest()),
                value,
                previous,
                null);
    }

    public Change publishedOn(@Nullable String newChannel) {
        return new Change(action, key, before, after, value, previous, newChannel);
    }

    public static Change delete(Bytes key, KeyVersion before) {
        return new Change(Action.DELETE, key, before, KeyVersion.NOTHING, null, null, null);
    }
}
