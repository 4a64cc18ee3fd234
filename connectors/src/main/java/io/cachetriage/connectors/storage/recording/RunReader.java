package io.cachetriage.connectors.storage.recording;

import io.cachetriage.connectors.probe.Moment;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.failure.RunMistake;
import io.cachetriage.core.run.Ending;
import io.cachetriage.core.run.Heading;
import io.cachetriage.core.run.Playback;
import io.cachetriage.core.run.RunRecord;
import io.cachetriage.core.run.Stretch;
import io.cachetriage.core.run.StretchTally;
import io.cachetriage.core.survey.KeyReport;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens a recording as a whole, with the incidents that it recorded, and seeks in it. */
public final class RunReader implements Playback {
    /** A writer adds to its file every second. */
    private static final Duration STILL_WRITTEN = Duration.ofSeconds(10);

    private static final int MOST_KEYS = 50;

    private final Path file;
    private final FileChannel channel;
    private final PartIndex index;
    private final Heading heading;
    private final @Nullable Ending fixedEnding;
    private @Nullable RunRecord known;
    private @Nullable Cursor cursor;
    private @Nullable Member surveyRead;
    private @Nullable KeyReport survey;

    private RunReader(Path file, FileChannel channel, @Nullable Ending fixedEnding) {
        this.file = file;
        this.channel = channel;
        this.fixedEnding = fixedEnding;
        index = new PartIndex(file, channel);
        try (Entries entries = Entries.between(file, channel, 0, Long.MAX_VALUE)) {
            heading = entries.heading();
        } catch (Failure refused) {
            close(channel);
            throw refused;
        }
    }

    public static RunRecord read(Path file) {
        try (RunReader reader = open(file)) {
            return reader.read();
        }
    }

    public static RunReader open(Path file) {
        FileChannel channel = RecordingReader.open(file);
        try {
            if (Member.at(channel, 0, channel.size()) != null) {
                return new RunReader(file, channel, null);
            }
            close(channel);
            Rewritten copy = Rewritten.of(file);
            return new RunReader(file, copy.channel(), copy.complete() ? Ending.COMPLETE : Ending.CUT_OFF);
        } catch (IOException error) {
            close(channel);
            throw new Failure(Problem.FILE_UNREADABLE, file);
        }
    }

    @Override
    public RunRecord read() {
        try {
            boolean grown = index.update();
            Ending ending = ending(grown && known != null);
            if (known == null || grown || known.ending() != ending) {
                known = addUp(ending);
            }
            return known;
        } catch (IOException error) {
            throw new Failure(Problem.FILE_UNREADABLE, file);
        }
    }

    @Override
    public Moment at(Instant time) {
        if (known == null) {
            read();
        }
        List<Part> parts = index.parts();
        int count = (int) Math.max(
                1,
                parts.stream()
                        .takeWhile(part -> !part.stretch().start().isAfter(time))
                        .count());
        Part part = parts.get(count - 1);
        if (cursor == null || !cursor.reaches(part, time)) {
            closeCursor();
            cursor = new Cursor(file, channel, parts.subList(0, count), index.leadIn());
        }
        Cursor moving = cursor;
        return moving.advanceTo(time, survey(part.survey()));
    }

    @Override
    public void close() {
        closeCursor();
        close(channel);
    }

    private RunRecord addUp(Ending ending) {
        StretchTally tally = new StretchTally();
        index.parts().forEach(part -> tally.add(part.stretch()));
        if (tally.seconds() == 0) {
            throw new Failure(RunMistake.RUN_EMPTY, file);
        }
        Stretch whole = tally.stretch(MOST_KEYS);
        return new RunRecord(
                RunLabel.name(file).orElse(heading.profile()),
                heading.profile(),
                heading.zone(),
                whole.start(),
                whole.end(),
                ending,
                heading.alerts(),
                index.history(),
                whole.incidents(),
                whole.marks(),
                whole.fixes(),
                survey(index.latestSurvey()),
                tally.queryReport(),
                whole.keys(),
                whole.coverage(),
                whole.notices());
    }

    private Ending ending(boolean justGrown) {
        if (fixedEnding != null) {
            return fixedEnding;
        }
        if (index.ended()) {
            return Ending.COMPLETE;
        }
        Instant changed = Instant.ofEpochMilli(file.toFile().lastModified());
        // A fresh copy of an old file is no sign of life, so the last second must be recent too.
        List<Part> parts = index.parts();
        boolean recent = !parts.isEmpty()
                && Stream.of(changed, parts.get(parts.size() - 1).stretch().end())
                        .allMatch(Instant.now().minus(STILL_WRITTEN)::isBefore);
        boolean wasGrowing = known != null
                && known.ending() == Ending.GROWING
                && changed.isAfter(Instant.now().minus(STILL_WRITTEN));
        return justGrown || recent || wasGrowing ? Ending.GROWING : Ending.CUT_OFF;
    }

    /** The same object for the same survey. */
    private @Nullable KeyReport survey(@Nullable Member member) {
        if (member == null) {
            return null;
        }
        if (!member.equals(surveyRead)) {
            survey = Surveys.read(file, channel, member).orElse(null);
            surveyRead = member;
        }
        return survey;
    }

    private void closeCursor() {
        if (cursor != null) {
            cursor.close();
        }
    }

    private static void close(FileChannel channel) {
        try {
            channel.close();
        } catch (IOException onlyRead) {
            // Nothing is lost.
        }
    }
}
