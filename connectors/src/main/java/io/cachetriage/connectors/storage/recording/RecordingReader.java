package io.cachetriage.connectors.storage.recording;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.observation.Observation;
import io.cachetriage.core.target.AlertSettings;
import io.cachetriage.core.watch.Feed;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.format.DateTimeParseException;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Streams a recording's observations. One that was cut off ends at its last whole line. */
public final class RecordingReader implements Feed {
    /** A hundred times what the busiest second takes. */
    private static final int LONGEST_LINE = 8 << 20;

    private final JsonMapper mapper = JsonMapper.builder().build();
    private final Path file;
    private final InputStream in;
    private final AlertSettings alerts;
    private long lineNumber;

    public RecordingReader(Path file) {
        this.file = file;
        this.in = open(file);
        try {
            checkHeader();
            Entry entry = nextEntry();
            alerts = entry == null || entry.settings() == null
                    ? AlertSettings.DEFAULT
                    : entry.settings().restore();
        } catch (Failure failure) {
            close();
            throw failure;
        }
    }

    /** The alert limits that the run had. */
    public AlertSettings alerts() {
        return alerts;
    }

    @Override
    public @Nullable Observation next() {
        for (Entry entry = nextEntry(); entry != null; entry = nextEntry()) {
            if (entry.observation() != null) {
                try {
                    return entry.observation().restore();
                } catch (IllegalArgumentException
                        | DateTimeParseException
                        | NullPointerException missingOrUnknownField) {
                    throw damaged();
                }
            }
        }
        return null;
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException error) {
            throw new Failure(Problem.FILE_UNREADABLE, file);
        }
    }

    private static InputStream open(Path file) {
        if (Files.isDirectory(file)) {
            throw new Failure(Problem.NOT_A_FILE, file);
        }
        try {
            InputStream raw = Files.newInputStream(file);
            try {
                return new BufferedInputStream(new GZIPInputStream(raw));
            } catch (IOException notGzip) {
                raw.close();
                throw new Failure(Problem.NOT_A_RECORDING, file);
            }
        } catch (NoSuchFileException missing) {
            throw new Failure(Problem.FILE_MISSING, file);
        } catch (IOException error) {
            throw new Failure(Problem.FILE_UNREADABLE, file);
        }
    }

    private void checkHeader() {
        JsonNode header;
        try {
            header = mapper.readTree(Objects.requireNonNullElse(nextLine(), new byte[0]))
                    .path("header");
        } catch (JacksonException | Failure notJsonLines) {
            throw new Failure(Problem.NOT_A_RECORDING, file);
        }
        if (!header.path("format").asString("").equals(Entry.Header.FORMAT)
                || !header.path("version").isInt()) {
            throw new Failure(Problem.NOT_A_RECORDING, file);
        }
        int version = header.path("version").intValue();
        if (version > Entry.Header.VERSION) {
            throw new Failure(Problem.NEWER_FORMAT, file, version, Entry.Header.VERSION);
        }
    }

    private @Nullable Entry nextEntry() {
        byte[] line = nextLine();
        try {
            return line == null ? null : mapper.readValue(line, Entry.class);
        } catch (JacksonException error) {
            throw damaged();
        }
    }

    /** Byte by byte, because a Reader that fills its buffer would lose the last lines along with the cut. */
    private byte @Nullable [] nextLine() {
        lineNumber++;
        ByteArrayOutputStream line = new ByteArrayOutputStream(4096);
        try {
            for (int next = in.read(); next >= 0; next = in.read()) {
                if (next == '\n') {
                    return line.toByteArray();
                }
                if (line.size() == LONGEST_LINE) {
                    throw damaged();
                }
                line.write(next);
            }
            return null;
        } catch (EOFException cutOff) {
            return null;
        } catch (IOException error) {
            throw damaged();
        }
    }

    private Failure damaged() {
        return new Failure(Problem.RECORDING_DAMAGED, file, lineNumber);
    }
}
