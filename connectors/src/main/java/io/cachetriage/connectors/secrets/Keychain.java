package io.cachetriage.connectors.secrets;

import org.jspecify.annotations.Nullable;

/** A safe place for passwords. */
public interface Keychain {
    /** Null if there is none, or no keychain. */
    @Nullable
    String get(String account);

    /** Throws a {@link Failure} if it cannot be kept. */
    void put(String account, String password);
}
