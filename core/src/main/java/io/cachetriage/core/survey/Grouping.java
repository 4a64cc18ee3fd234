package io.cachetriage.core.survey;

import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.key.KeyPatterns;
import io.cachetriage.core.model.key.KeyShape;
import io.cachetriage.core.model.key.Redactor;
import io.cachetriage.core.registry.Registry;
import io.cachetriage.core.registry.Role;

/** Gives each key its pattern for one survey, and a name that may be shown. */
final class Grouping {
    static final String OTHER = "*";

    private static final int LONGEST_SHOWN = 200;

    private final Registry registry;
    private final KeyPatterns patterns;

    Grouping(Registry registry, Redactor redactor) {
        this.registry = registry;
        patterns = new KeyPatterns(redactor, registry);
    }

    Registry registry() {
        return registry;
    }

    String pattern(String name) {
        return patterns.shape(name).pattern();
    }

    /** Changes when keys that were grouped earlier may now have another pattern. */
    long generation() {
        return patterns.generation();
    }

    /** The pattern stands in for a login, and for a key that is hidden like one. */
    String shown(Bytes key) {
        String name = key.text();
        KeyShape shape = patterns.shape(name);
        String shown = registry.role(name) == Role.LOGIN ? shape.pattern() : patterns.safeName(name, shape);
        return shown.length() <= LONGEST_SHOWN ? shown : shown.substring(0, LONGEST_SHOWN) + "…";
    }
}
