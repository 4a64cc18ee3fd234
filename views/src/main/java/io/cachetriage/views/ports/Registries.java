package io.cachetriage.views.ports;

import io.cachetriage.core.registry.Draft;
import io.cachetriage.core.registry.Registry;
import io.cachetriage.core.survey.PatternFacts;
import java.nio.file.Path;
import java.util.List;

/** The key registry of one session. Every method may block or throw a {@code Failure}. */
public interface Registries {
    /** The profile's registry, or a place for a new one. */
    Path file();

    /** The profile's registry as it now stands. */
    Registry read();

    /** That file's text, with entries for the patterns that it lacks. */
    Draft draft(Path file, List<PatternFacts> patterns);

    /** That file's text, with an entry that declares a prefix a cache. */
    Draft declareCache(Path file, String prefix);

    /**
     * Saves it and makes it the profile's registry.
     *
     * @return false if the connection has no saved profile, so that it is used for this session alone
     */
    boolean use(Draft draft);
}
