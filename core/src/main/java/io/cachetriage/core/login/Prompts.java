package io.cachetriage.core.login;

import org.jspecify.annotations.Nullable;

/** Whoever can be asked. */
public interface Prompts {
    Prompts NOBODY = question -> null;

    /** Waits for the answer; null if there is none. */
    @Nullable
    String ask(Question question);
}
