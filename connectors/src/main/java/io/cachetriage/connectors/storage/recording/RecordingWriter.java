package io.cachetriage.connectors.storage.recording;

import io.cachetriage.core.diagnosis.Judgement;
import io.cachetriage.core.diagnosis.Recalled;
import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.incident.IncidentEvent;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.core.model.observation.Observation;
import io.cachetriage.core.run.Heading;
import io.cachetriage.core.run.StretchTally;
import io.cachetriage.core.survey.KeyReport;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.watch.History;
import io.cachetriage.core.watch.Watch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records a watch, in parts of a few minutes that each stand alone. Each second is flushed whole, so the file reads up to
 * its last second even after a kill -9.
 */
public final class RecordingWriter implements Watch.Listener, AutoCloseable {
    private static final Duration PART = Duration.ofMinutes(3);
    private static final int KEYS_OF_A_PART = 24;

    private interface Writing {
        void run() throws IOException;
    }

    private final Path file;
    private final MemberWriter out;
    private final EntryCodec codec = new EntryCodec();
    private final Shareable shareable = new Shareable();
    private final Surveys surveys = new Surveys();
    private final History curves = new History(PART);
    private StretchTally part = new StretchTally();
    private @Nullable Snapshot last;
    private boolean broken;

    /** For a watch in UTC. */
    public RecordingWriter(Path file, Profile profile) {
        this(file, new Heading(profile.name(), profile.alerts(), ZoneOffset.UTC), List.of());
    }

    /**
     * Never replaces what a file holds: a recording may be the only evidence of an outage.
     *
     * @param leadIn what the watch has learned so far, if it is under way
     */
    public RecordingWriter(Path file, Heading heading, List<Recalled> leadIn) {
        this.file = file;
        try {
            if (Files.isDirectory(file)) {
                throw new Failure(Problem.NOT_A_FILE, file);
            }
            if (Files.exists(file) && Files.size(file) > 0) {
                throw new Failure(Problem.FILE_EXISTS, file);
            }
            out = new MemberWriter(file);
        } catch (IOException error) {
            throw new Failure(Problem.FILE_UNWRITABLE, file);
        }
        write(() -> {
            out.begin(Member.Content.HEADING);
            out.line(codec.write(
                    "header",
                    new Entry.Header(Entry.Header.FORMAT, Entry.Header.VERSION, shareable.text(heading.profile()))));
            out.line(codec.write("settings", Entry.Settings.of(heading)));
            out.end();
            if (!leadIn.isEmpty()) {
                member(Member.Content.LEAD_IN, "leadIn", Convert.each(leadIn, Entry.LeadIn::of));
            }
        });
    }

    @Override
    public void observed(Observation observation, Snapshot snapshot) {
        observed(observation, snapshot, List.of());
    }

    /** With the fixes whose outcome became known in this second. After a failure the file is closed. */
    public void observed(Observation observation, Snapshot snapshot, List<FixEntry> fixes) {
        write(() -> {
            KeyReport keyspace = snapshot.keyspace();
            if (keyspace != null && surveys.isDue(keyspace, snapshot.at())) {
                survey(keyspace, snapshot.at());
            } else if (part.seconds() == PART.toSeconds()) {
                endPart();
            }
            if (part.seconds() == 0) {
                out.begin(Member.Content.SECONDS);
                out.line(codec.write("part", snapshot.at().toString()));
            }
            RecordedSecond second = new RecordedSecond(
                    observation,
                    Judgement.of(snapshot),
                    Convert.each(changedIncidents(snapshot), shareable::incident),
                    Convert.each(fixes, shareable::fix));
            out.line(codec.write("second", StoredSecond.of(second)));
            out.flush();
            part.add(observation, snapshot, second.incidents(), second.fixes());
            curves.add(snapshot.at(), snapshot.vitals());
            last = snapshot;
        });
    }

    /** Ends the recording in order. */
    @Override
    public void close() {
        if (broken) {
            return;
        }
        write(() -> {
            endPart();
            if (last != null && last.keyspace() != null && surveys.isNew(last.keyspace())) {
                survey(last.keyspace(), last.at());
            }
            member(Member.Content.END, "end", List.of(true));
            out.close();
        });
    }

    private List<Incident> changedIncidents(Snapshot snapshot) {
        List<Incident> known = last == null || part.seconds() == 0 ? List.of() : last.openIncidents();
        return Stream.concat(
                        snapshot.events().stream().map(IncidentEvent::incident).filter(incident -> !incident.open()),
                        snapshot.openIncidents().stream().filter(incident -> !known.contains(incident)))
                .toList();
    }

    private void survey(KeyReport keyspace, Instant now) throws IOException {
        endPart();
        member(Member.Content.SURVEY, "survey", List.of(surveys.store(keyspace, now, shareable)));
    }

    private void endPart() throws IOException {
        if (part.seconds() > 0) {
            out.end();
            member(Member.Content.SUMMARY, "summary", List.of(StoredSummary.of(part.stretch(KEYS_OF_A_PART), curves)));
            part = new StretchTally();
        }
    }

    private void member(Member.Content content, String type, List<?> values) throws IOException {
        out.begin(content);
        for (Object value : values) {
            out.line(codec.write(type, value));
        }
        out.end();
    }

    private void write(Writing writing) {
        try {
            writing.run();
        } catch (IOException error) {
            broken = true;
            try {
                out.close();
            } catch (IOException too) {
                // The first failure is the one to tell.
            }
            throw new Failure(Problem.FILE_UNWRITABLE, file);
        }
    }
}
