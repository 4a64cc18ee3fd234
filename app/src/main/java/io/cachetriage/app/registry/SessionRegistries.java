package io.cachetriage.app.registry;

import io.cachetriage.connectors.storage.registry.RegistryDrafts;
import io.cachetriage.connectors.storage.registry.RegistryFile;
import io.cachetriage.core.registry.Draft;
import io.cachetriage.core.registry.Registry;
import io.cachetriage.core.survey.PatternFacts;
import io.cachetriage.core.target.Profile;
import io.cachetriage.views.ports.Registries;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The registry files of one session.
 *
 * @param adopt makes a file the profile's registry, and says whether a saved profile took it
 */
public record SessionRegistries(Supplier<Profile> profile, Predicate<Path> adopt) implements Registries {
    @Override
    public Path file() {
        return Objects.requireNonNullElseGet(
                profile.get().registry(), () -> Path.of(System.getProperty("user.home"), "key-registry.yaml"));
    }

    @Override
    public Registry read() {
        return RegistryFile.read(profile.get());
    }

    @Override
    public Draft draft(Path file, List<PatternFacts> patterns) {
        return RegistryDrafts.draft(file, patterns);
    }

    @Override
    public Draft declareCache(Path file, String prefix) {
        return RegistryDrafts.declareCache(file, prefix);
    }

    @Override
    public boolean use(Draft draft) {
        RegistryDrafts.save(draft);
        return adopt.test(draft.file());
    }
}
