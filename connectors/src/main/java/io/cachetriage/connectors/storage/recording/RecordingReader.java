package io.cachetriage.connectors.storage.recording;

import io.cachetriage.core.diagnosis.Recalled;
import io.cachetriage.core.diagnosis.Setting;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.core.model.observation.Observation;
import io.cachetriage.core.model.observation.RecentMap;
import io.cachetriage.core.run.Heading;
import io.cachetriage.core.survey.KeyReport;
import io.cachetriage.core.watch.Feed;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Streams a recording's observations, to diagnose them again. One that was cut off ends at its last whole line. */
public final class RecordingReader implements Feed {
    private static final int MOST_OWNERS = 1000;
    private static final int LONGEST_LEAD_IN = 1000;

    private final Entries entries;
    private final Heading heading;
    private final List<Recalled> leadIn = new ArrayList<>();
    private final Map<String, @Nullable String> owners = new RecentMap<>(MOST_OWNERS);
    private @Nullable Entry ahead;
    private @Nullable KeyReport keyspace;
    private List<FixEntry> fixes = List.of();
    private boolean ended;

    public RecordingReader(Path file) {
        entries = new Entries(file, Channels.newInputStream(open(file)));
        try {
            heading = entries.heading();
            for (ahead = entries.next();
                    ahead != null && ahead.leadIn() != null && leadIn.size() < LONGEST_LEAD_IN;
                    ahead = entries.next()) {
                leadIn.add(entries.restored(ahead.leadIn()::restore));
            }
        } catch (Failure failure) {
            entries.close();
            throw failure;
        }
    }

    /** That of the live run. An owner is known from the second on in which the live run named it. */
    public Setting setting() {
        return new Setting(heading.alerts(), heading.zone(), owners::get, heading.sensitivity(), heading.baseline());
    }

    @Override
    public List<Recalled> leadIn() {
        return List.copyOf(leadIn);
    }

    @Override
    public @Nullable KeyReport keyspace() {
        return keyspace;
    }

    @Override
    public @Nullable Observation next() {
        Entry entry = ahead == null ? entries.next() : ahead;
        ahead = null;
        for (; entry != null; entry = entries.next()) {
            JsonNode survey = entry.survey();
            if (entry.second() != null) {
                return take(entries.restored(entry.second()::restore));
            } else if (entry.observation() != null) {
                return entries.restored(entry.observation()::restore);
            } else if (survey != null) {
                keyspace = entries.restored(() -> Surveys.restore(survey));
            }
            ended = entry.end() != null;
        }
        return null;
    }

    @Override
    public void close() {
        entries.close();
    }

    Heading heading() {
        return heading;
    }

    /** Those of the latest second. */
    List<FixEntry> fixes() {
        return fixes;
    }

    /** Once the last observation is read: whether the file was closed in order. */
    public boolean complete() {
        return ended || entries.endedAsVersion1();
    }

    static FileChannel open(Path file) {
        if (Files.isDirectory(file)) {
            throw new Failure(Problem.NOT_A_FILE, file);
        }
        try {
            return FileChannel.open(file);
        } catch (NoSuchFileException missing) {
            throw new Failure(Problem.FILE_MISSING, file);
        } catch (IOException error) {
            throw new Failure(Problem.FILE_UNREADABLE, file);
        }
    }

    private Observation take(RecordedSecond second) {
        fixes = second.fixes();
        for (Incident incident : second.incidents()) {
            incident.culprits()
                    .names()
                    .forEach(name -> owners.put(name, incident.owners().get(name)));
        }
        return second.observation();
    }
}
