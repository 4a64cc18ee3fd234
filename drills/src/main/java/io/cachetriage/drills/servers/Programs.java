package io.cachetriage.drills.servers;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds installed programs. */
final class Programs {
    private Programs() {}

    /** Looks on the PATH, then in the sbin folders, which an ordinary user's PATH leaves out. */
    static Optional<Path> find(String name) {
        Stream<String> path = Pattern.compile(File.pathSeparator)
                .splitAsStream(Objects.requireNonNullElse(System.getenv("PATH"), ""));
        return Stream.concat(path, Stream.of("/usr/sbin", "/usr/local/sbin"))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder, name).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    static Path require(String name, String debianPackage) {
        return find(name).orElseThrow(() -> new MissingProgramException(name, debianPackage));
    }
}
