package io.cachetriage.core.notify;

import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.rules.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns snapshots into news, without floods. Each kind has an allowance of four messages, which regains one in each
 * {@code pace}. Changes beyond it are counted, and the latest is told as soon as the allowance lets it.
 *
 * <p>It compares snapshots and ignores their events, since the window drops snapshots that it is too busy for.
 */
public final class Damper {
    private static final int ALLOWANCE = 4;

    private final Duration pace;
    private final Map<Kind, Track> tracks = new EnumMap<>(Kind.class);
    private @Nullable Instant last;

    public Damper(Duration pace) {
        this.pace = pace;
    }

    public List<News> next(Snapshot snapshot) {
        Duration passed = last == null ? Duration.ZERO : Duration.between(last, snapshot.at());
        List<News> news = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            Incident newest = snapshot.incidents().stream()
                    .filter(incident -> incident.kind() == kind)
                    .findFirst()
                    .orElse(null);
            if (newest != null) {
                // What was over before the first snapshot is no news.
                Track track = tracks.computeIfAbsent(
                        kind, unseen -> new Track(newest, newest.open() ? 1 : last == null ? 0 : 2));
                track.follow(newest, passed);
                if (track.untold > 0 && track.credit.compareTo(pace) >= 0) {
                    news.add(track.tell(snapshot.at(), News.Phase.OPENED));
                }
            }
        }
        last = snapshot.at();
        return news;
    }

    /** What has to be said when the watch ends: all that was held back, and what is still open. */
    public List<News> end() {
        List<News> news = new ArrayList<>();
        for (Track track : tracks.values()) {
            track.untold += track.incident.open() ? 1 : 0;
            if (track.untold > 0) {
                news.add(track.tell(Objects.requireNonNull(last), News.Phase.UNWATCHED));
            }
        }
        tracks.clear();
        return news;
    }

    private final class Track {
        private final Duration full = pace.multipliedBy(ALLOWANCE);
        private Duration credit = full;
        private Incident incident;
        private int untold;

        Track(Incident incident, int untold) {
            this.incident = incident;
            this.untold = untold;
        }

        void follow(Incident newest, Duration passed) {
            if (!newest.id().equals(incident.id())) {
                untold += (incident.open() ? 1 : 0) + (newest.open() ? 1 : 2);
            } else if (newest.open() != incident.open()) {
                untold++;
            }
            incident = newest;
            if (!passed.isNegative()) {
                credit = Collections.min(List.of(full, credit.plus(passed)));
            }
        }

        News tell(Instant at, News.Phase ifOpen) {
            News news = new News(at, incident.open() ? ifOpen : News.Phase.CLOSED, incident, untold - 1);
            untold = 0;
            credit = credit.minus(pace);
            return news;
        }
    }
}
