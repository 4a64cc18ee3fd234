package io.cachetriage.core.sampling;

import io.cachetriage.core.observation.RecentMap;
import java.util.Map;

/**
 * Recognises an application's own null marker, such as "1": the same few bytes stored for one missed key after another,
 * in a cache whose real values are larger.
 */
final class MarkerHabits {
    private static final int MOST_PATTERNS = 256;
    private static final int FEWEST_ALIKE = 4;

    private record Run(int valueHash, RawKey lastKey, int keys) {}

    private final Map<String, Run> runs = new RecentMap<>(MOST_PATTERNS);
    private boolean sawRealValue;

    /** The access, with a tiny store settled as either a marker or a value. */
    KeyAccess classify(KeyAccess access, TrackedKey key) {
        sawRealValue |= access.type() == KeyAccess.Type.STORE && key.awaitsValue();
        if (access.type() != KeyAccess.Type.STORE_TINY) {
            return access;
        }
        Run run = runs.get(key.shape.pattern());
        int alike = run == null || run.valueHash() != access.part() ? 0 : run.keys();
        if (key.awaitsValue() && (run == null || !run.lastKey().equals(key.raw))) {
            runs.put(key.shape.pattern(), new Run(access.part(), key.raw, Math.min(FEWEST_ALIKE, ++alike)));
        }
        return access.as(sawRealValue && alike >= FEWEST_ALIKE ? KeyAccess.Type.STORE_MARKER : KeyAccess.Type.STORE);
    }
}
