package io.cachetriage.core.diagnosis.rules;

/** What a rule says about the newest second. */
public sealed interface Answer {
    /** The incident is going on. */
    record Firing(Finding finding) implements Answer {}

    /** The answers that carry nothing else. */
    enum Quiet implements Answer {
        CLEAR,
        /** Over the threshold, but not yet for long enough. The second must not be learned as normal. */
        PENDING,
        CANNOT_TELL
    }
}
