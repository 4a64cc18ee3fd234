package io.cachetriage.app.scoreboard;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.drills.Catalogue;
import io.cachetriage.drills.Drill;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One drill, run and recorded. The label is in the file's name, which the diagnosis never reads.
 *
 * @param began when the fault took effect, or when the console connected to one under way
 */
public record Trial(Drill drill, long seed, Instant began, Path recording) {
    private static final Pattern FILE_NAME =
            Pattern.compile("([a-z-]+)\\.(-?[0-9]{1,18})\\.([0-9]{1,18})\\.jsonl\\.gz");

    /** The trials that earlier runs kept in a folder. */
    public static List<Trial> in(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().flatMap(file -> named(file).stream()).toList();
        } catch (NoSuchFileException missing) {
            throw new Failure(Problem.FILE_MISSING, folder);
        } catch (IOException error) {
            throw new Failure(Problem.FILE_UNREADABLE, folder);
        }
    }

    static Path fileIn(Path folder, Drill drill, long seed, Instant began) {
        return folder.resolve(drill.name() + "." + seed + "." + began.toEpochMilli() + ".jsonl.gz");
    }

    private static Optional<Trial> named(Path file) {
        Matcher name = FILE_NAME.matcher(file.getFileName().toString());
        return name.matches()
                ? Catalogue.named(name.group(1))
                        .map(drill -> new Trial(
                                drill,
                                Long.parseLong(name.group(2)),
                                Instant.ofEpochMilli(Long.parseLong(name.group(3))),
                                file))
                : Optional.empty();
    }

    @Override
    public String toString() {
        return drill.name() + " " + seed;
    }
}
