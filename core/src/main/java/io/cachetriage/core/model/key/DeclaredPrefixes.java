package io.cachetriage.core.model.key;

import org.jspecify.annotations.Nullable;

/** The prefixes that a team has declared. No family reaches across one. */
public interface DeclaredPrefixes {
    DeclaredPrefixes NONE = name -> null;

    /**
     * The declared start of one name.
     *
     * @param prefix as declared, where {@code *} stands for any text
     * @param end where it ends in the name
     * @param role null to go by its words
     */
    record Declared(String prefix, int end, @Nullable KeyRole role) {}

    @Nullable
    Declared declaredStart(String name);
}
