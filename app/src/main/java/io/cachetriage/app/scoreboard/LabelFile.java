package io.cachetriage.app.scoreboard;

import io.cachetriage.core.diagnosis.rules.Cause;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.text.Slug;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** A {@link Label} as JSON, in a file beside its recording. */
final class LabelFile {
    private static final int VERSION = 1;
    private static final int MOST_BYTES = 1 << 20;
    private static final int MOST_FAULTS = 8;

    record Content(
            @Nullable Integer version,
            @Nullable Boolean underWay,
            @Nullable List<@Nullable Entry> truth,
            @Nullable List<String> otherKeys) {}

    record Entry(
            @Nullable String kind,
            @Nullable String cause,
            @Nullable List<String> keys,
            @Nullable String client) {}

    private LabelFile() {}

    static Path beside(Path recording) {
        return recording.resolveSibling(recording.getFileName().toString().replace(".jsonl.gz", ".label.json"));
    }

    static Label read(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            Content content = JsonMapper.shared().readValue(bytes.readNBytes(MOST_BYTES), Content.class);
            if (content == null || content.version() == null) {
                throw new Failure(Problem.NOT_A_LABEL, file);
            }
            if (content.version() > VERSION) {
                throw new Failure(Problem.NEWER_FORMAT, file, content.version(), VERSION);
            }
            if (content.truth() == null || content.truth().size() > MOST_FAULTS) {
                throw new Failure(Problem.NOT_A_LABEL, file);
            }
            return new Label(
                    Boolean.TRUE.equals(content.underWay()),
                    content.truth().stream().map(LabelFile::fault).toList(),
                    keys(content.otherKeys()));
        } catch (JacksonException | IllegalArgumentException malformed) {
            throw new Failure(Problem.NOT_A_LABEL, file);
        } catch (IOException error) {
            throw new Failure(Problem.FILE_UNREADABLE, file);
        }
    }

    static void write(Path file, Label label) throws IOException {
        List<@Nullable Entry> truth = new ArrayList<>();
        for (Label.TrueIncident fault : label.faults()) {
            Cause cause = fault.cause();
            truth.add(new Entry(
                    Slug.of(fault.kind()), cause == null ? null : Slug.of(cause), fault.keys(), fault.client()));
        }
        Content content = new Content(VERSION, label.underWay(), truth, label.otherKeys());
        Files.writeString(file, JsonMapper.shared().writeValueAsString(content) + "\n");
    }

    private static Label.TrueIncident fault(@Nullable Entry entry) {
        if (entry == null || entry.kind() == null) {
            throw new IllegalArgumentException("A truth has no kind");
        }
        return Label.TrueIncident.of(entry.kind(), entry.cause(), keys(entry.keys()), entry.client());
    }

    private static List<String> keys(@Nullable List<String> keys) {
        if (keys != null && keys.contains(null)) {
            throw new IllegalArgumentException("A key is null");
        }
        return keys == null ? List.of() : List.copyOf(keys);
    }
}
