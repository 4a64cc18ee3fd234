package io.cachetriage.core.sampling;

import java.util.Map;
import java.util.Set;

/** Asks the server which keys exist, in a way that counts as neither hit nor miss. */
public interface SpotCheck {
    /** An answer for each key that could be checked. */
    Map<RawKey, Boolean> exist(Set<RawKey> keys);
}
