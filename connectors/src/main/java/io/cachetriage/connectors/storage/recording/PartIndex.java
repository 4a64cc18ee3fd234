package io.cachetriage.connectors.storage.recording;

import io.cachetriage.core.diagnosis.Restorer;
import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.run.Stretch;
import io.cachetriage.core.run.StretchTally;
import io.cachetriage.core.watch.History;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a recording, found by stepping from summary to summary. Only the seconds after the last summary are read
 * one by one. It can be brought up to date as the file grows.
 */
final class PartIndex {
    /** Four days take 40 MB. Of a longer file, the charts show the last four. */
    private static final Duration CHARTED = Duration.ofDays(4);

    private static final int KEYS_OF_THE_TAIL = 100;

    private final Path file;
    private final FileChannel channel;
    private final History history = new History(CHARTED);
    private final List<Part> finished = new ArrayList<>();
    private @Nullable Part tail;
    private @Nullable Member survey;
    private @Nullable Member leadIn;
    private Instant charted = Instant.EPOCH;
    private long position;
    private long size;
    private boolean ended;

    PartIndex(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** False if the file has not grown. */
    boolean update() throws IOException {
        long now = channel.size();
        if (ended || now == size) {
            return false;
        }
        size = now;
        Member member = Member.at(channel, position, size);
        while (member != null && step(member)) {
            member = Member.at(channel, position, size);
        }
        tail = ended ? null : readTail();
        return true;
    }

    List<Part> parts() {
        return Stream.concat(finished.stream(), Stream.ofNullable(tail)).toList();
    }

    History history() {
        return history;
    }

    @Nullable
    Member latestSurvey() {
        return survey;
    }

    @Nullable
    Member leadIn() {
        return leadIn;
    }

    boolean ended() {
        return ended;
    }

    private boolean step(Member member) throws IOException {
        Member last = member;
        if (member.content() == Member.Content.SECONDS) {
            last = Member.at(channel, member.end(), size);
            if (last == null || !addPart(member, last)) {
                return false;
            }
        } else if (member.content() == Member.Content.SURVEY) {
            survey = member;
        } else if (member.content() == Member.Content.LEAD_IN) {
            leadIn = member;
        }
        ended = member.content() == Member.Content.END;
        position = last.end();
        return true;
    }

    private boolean addPart(Member seconds, Member sum) {
        try (Entries entries = Entries.between(file, channel, sum.offset(), sum.end())) {
            Entry entry = entries.next();
            StoredSummary summary = entry == null ? null : entry.summary();
            if (summary == null) {
                return false;
            }
            Stretch stretch = entries.restored(() -> {
                Stretch restored = summary.restore();
                summary.curves().addTo(history, charted);
                return restored;
            });
            charted = stretch.end().isAfter(charted) ? stretch.end() : charted;
            finished.add(new Part(seconds.offset(), seconds.end(), stretch, survey));
            return true;
        } catch (Failure damaged) {
            return false;
        }
    }

    private @Nullable Part readTail() {
        StretchTally tally = new StretchTally();
        Restorer restorer = Restorers.after(file, channel, leadIn, finished);
        try (Entries entries = Entries.between(file, channel, position, size)) {
            for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
                ended = entry.end() != null;
                if (entry.second() != null) {
                    RecordedSecond second = entries.restored(entry.second()::restore);
                    Snapshot snapshot =
                            entries.restored(() -> restorer.next(second.observation(), second.judgement(), List.of()));
                    tally.add(second.observation(), snapshot, second.incidents(), second.fixes());
                    if (snapshot.at().isAfter(charted)) {
                        history.add(snapshot.at(), snapshot.vitals());
                        charted = snapshot.at();
                    }
                }
            }
        } catch (Failure damaged) {
            // A loss of power can leave rubbish at a file's end. That is a cut like any other.
        }
        return tally.seconds() == 0 ? null : new Part(position, size, tally.stretch(KEYS_OF_THE_TAIL), survey);
    }
}
