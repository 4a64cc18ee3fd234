package io.cachetriage.connectors.storage.profile;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Where this platform keeps a program's settings. */
public final class ConfigFolder {
    private ConfigFolder() {}

    /** {@code CACHETRIAGE_HOME} if it is set, else the platform's folder. It need not exist yet. */
    public static Path resolve(Map<String, String> environment) {
        return resolve(environment, System.getProperty("os.name"), Path.of(System.getProperty("user.home")));
    }

    /** The same for the files that the program keeps for itself. */
    public static Path resolveData(Map<String, String> environment) {
        return resolveData(environment, System.getProperty("os.name"), Path.of(System.getProperty("user.home")));
    }

    static Path resolveData(Map<String, String> environment, String system, Path accountHome) {
        if (path(environment, "CACHETRIAGE_HOME").isPresent() || system.startsWith("Mac")) {
            return resolve(environment, system, accountHome);
        }
        if (system.startsWith("Windows")) {
            return path(environment, "LOCALAPPDATA")
                    .orElse(accountHome.resolve("AppData/Local"))
                    .resolve("CacheTriage");
        }
        return path(environment, "XDG_DATA_HOME")
                .filter(Path::isAbsolute)
                .orElse(path(environment, "HOME").orElse(accountHome).resolve(".local/share"))
                .resolve("cachetriage");
    }

    static Path resolve(Map<String, String> environment, String system, Path accountHome) {
        return path(environment, "CACHETRIAGE_HOME")
                .map(Path::toAbsolutePath)
                .orElseGet(() -> platformFolder(environment, system, accountHome));
    }

    private static Path platformFolder(Map<String, String> environment, String system, Path accountHome) {
        if (system.startsWith("Windows")) {
            return path(environment, "APPDATA")
                    .orElse(accountHome.resolve("AppData/Roaming"))
                    .resolve("CacheTriage");
        }
        Path home = path(environment, "HOME").orElse(accountHome);
        if (system.startsWith("Mac")) {
            return home.resolve("Library/Application Support/CacheTriage");
        }
        return path(environment, "XDG_CONFIG_HOME")
                .filter(Path::isAbsolute)
                .orElse(home.resolve(".config"))
                .resolve("cachetriage");
    }

    private static Optional<Path> path(Map<String, String> environment, String variable) {
        return Optional.ofNullable(environment.get(variable))
                .filter(value -> !value.isBlank())
                .map(Path::of);
    }
}
