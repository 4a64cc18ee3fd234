package io.cachetriage.core.model.sampling;

import io.cachetriage.core.model.key.KeyPatterns;
import io.cachetriage.core.model.key.KeyRole;
import io.cachetriage.core.model.key.KeyShape;
import io.cachetriage.core.model.key.KeyText;
import io.cachetriage.core.registry.Registry;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The keys of one node that were sampled lately. All nodes share one allowance of memory, so that neither a large cluster
 * nor long names can fill the heap. Not thread-safe.
 */
final class TrackedKeys {
    private static final long BYTES_FOR_A_NODE = 8 << 20;
    private static final long BYTES_FOR_ALL_NODES = 32 << 20;
    private static final int BYTES_BESIDE_THE_NAME = 380;
    /** As Redis has it, as text and in its pattern. */
    private static final int COPIES_OF_THE_NAME = 3;

    private final Map<RawKey, TrackedKey> keys = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
    private final KeyPatterns patterns;
    private Registry registry = Registry.NONE;
    private long bytes;

    TrackedKeys(KeyPatterns patterns) {
        this.patterns = patterns;
    }

    /** Another registry may make other keys secret, so it begins afresh. */
    void follow(Registry present) {
        if (!present.equals(registry)) {
            registry = present;
            keys.clear();
            bytes = 0;
        }
    }

    TrackedKey get(RawKey raw) {
        return keys.computeIfAbsent(raw, this::track);
    }

    /** Forgets the keys that were seen longest ago. Between ticks only, so that each tick is tallied whole. */
    void trim(int sampledNodes) {
        long room = Math.min(BYTES_FOR_A_NODE, BYTES_FOR_ALL_NODES / Math.max(1, sampledNodes));
        for (Iterator<RawKey> oldest = keys.keySet().iterator(); bytes > room; oldest.remove()) {
            bytes -= size(oldest.next());
        }
    }

    private TrackedKey track(RawKey raw) {
        bytes += size(raw);
        String text = KeyText.decode(raw.bytes());
        return new TrackedKey(
                raw,
                text,
                registry.secretPattern(text)
                        .map(secret -> new KeyShape(secret, KeyRole.LOGIN, null))
                        .orElseGet(() -> patterns.shape(text)));
    }

    private static int size(RawKey raw) {
        return BYTES_BESIDE_THE_NAME + COPIES_OF_THE_NAME * raw.name().length();
    }
}
