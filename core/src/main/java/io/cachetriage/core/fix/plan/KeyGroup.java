package io.cachetriage.core.fix.plan;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keys of one pattern that a plan treats alike. Names and values are masked, so they are safe to show.
 *
 * @param skipped why they are left alone; null if they are to change
 */
public record KeyGroup(String pattern, @Nullable Reason skipped, int count, List<Example> examples) {

    /** One key, before and after. */
    public record Example(String key, State before, State after) {}

    /**
     * A key at one moment.
     *
     * @param ttl null if it has none, or the application will choose it
     * @param value the start of its value, where the fix writes one
     */
    public record State(
            boolean exists,
            @Nullable Duration ttl,
            @Nullable String value) {
        public static final State ABSENT = new State(false, null, null);
    }
}
