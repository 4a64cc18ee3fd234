package io.cachetriage.core.fix.access;

import io.cachetriage.core.model.key.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A key as it was read.
 *
 * @param deadline or one of the two constants of {@link KeyVersion}
 * @param memory in bytes; 0 where the server does not tell
 * @param value null if it is beyond the depth, or neither a string nor a hash
 */
public record KeyState(
        Bytes key,
        long deadline,
        long memory,
        Depth depth,
        @Nullable Value value) {
    public boolean exists() {
        return deadline != KeyVersion.MISSING;
    }

    public boolean expires() {
        return deadline >= 0;
    }

    public boolean holdsMarker() {
        return value != null && value.isMarker();
    }

    public KeyVersion held() {
        return exists() ? new KeyVersion(deadline, depth, value == null ? "" : value.digest()) : KeyVersion.NOTHING;
    }
}
