package io.cachetriage.drills.workload;

import java.io.Serializable;
import java.util.Locale;

/**
 * How the application uses Redis.
 *
 * @param missShare the share of reads that miss in the steady state, from which the TTL follows
 */
public record Caching(KeyNaming naming, Storage storage, Markers markers, double missShare) implements Serializable {
    public enum Storage {
        STRING(1),
        HASH(1),
        MGET(5);

        private final int keysPerRequest;

        Storage(int keysPerRequest) {
            this.keysPerRequest = keysPerRequest;
        }

        public int keysPerRequest() {
            return keysPerRequest;
        }
    }

    /** Where the application notes that a row does not exist. */
    public enum Markers {
        NONE,
        SAME_KEY,
        OTHER_KEY
    }

    String description() {
        return String.format(
                        Locale.ROOT,
                        "%s keys, %s, markers %s, misses %.1f%%",
                        naming,
                        storage,
                        markers,
                        100 * missShare)
                .toLowerCase(Locale.ROOT)
                .replace('_', ' ');
    }
}
