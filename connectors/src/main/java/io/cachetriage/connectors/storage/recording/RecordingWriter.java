package io.cachetriage.connectors.storage.recording;

import io.cachetriage.connectors.export.IncidentJson;
import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.incident.IncidentEvent;
import io.cachetriage.core.observation.Observation;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.watch.Watch;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Records a watch. Each second is flushed whole, so the file reads up to its last second even after a kill -9. */
public final class RecordingWriter implements Watch.Listener, AutoCloseable {
    private final JsonMapper mapper = JsonMapper.builder().build();
    private final Path file;
    private final OutputStream out;
    private @Nullable Snapshot last;

    /** Never replaces what a file holds: a recording may be the only evidence of an outage. */
    public RecordingWriter(Path file, Profile profile) {
        this.file = file;
        try {
            if (Files.isDirectory(file)) {
                throw new Failure(Problem.NOT_A_FILE, file);
            }
            if (Files.exists(file) && Files.size(file) > 0) {
                throw new Failure(Problem.FILE_EXISTS, file);
            }
            out = new GZIPOutputStream(Files.newOutputStream(file), 8192, true);
        } catch (IOException error) {
            throw new Failure(Problem.FILE_UNWRITABLE, file);
        }
        write(List.of(
                new Entry(
                        new Entry.Header(Entry.Header.FORMAT, Entry.Header.VERSION, profile.name()), null, null, null),
                new Entry(null, Entry.Settings.of(profile.alerts()), null, null)));
    }

    @Override
    public void observed(Observation observation, Snapshot snapshot) {
        last = snapshot;
        write(Stream.concat(
                        Stream.of(new Entry(null, null, StoredObservation.of(observation), null)),
                        snapshot.events().stream().map(event -> entry(snapshot, event)))
                .toList());
    }

    @Override
    public void close() {
        Snapshot end = last;
        try (out) {
            if (end != null) {
                // An incident that is still open has figures newer than its last event.
                write(end.openIncidents().stream()
                        .map(incident -> entry(end, new IncidentEvent(IncidentEvent.Phase.UPDATED, incident)))
                        .toList());
            }
        } catch (IOException error) {
            throw new Failure(Problem.FILE_UNWRITABLE, file);
        }
    }

    private static Entry entry(Snapshot snapshot, IncidentEvent event) {
        return new Entry(null, null, null, IncidentJson.of(snapshot.at(), event));
    }

    private void write(List<Entry> entries) {
        try {
            for (Entry entry : entries) {
                out.write(mapper.writeValueAsBytes(entry));
                out.write('\n');
            }
            out.flush();
        } catch (IOException error) {
            throw new Failure(Problem.FILE_UNWRITABLE, file);
        }
    }
}
