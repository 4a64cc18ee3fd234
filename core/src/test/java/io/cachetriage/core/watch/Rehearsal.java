package io.cachetriage.core.watch;

import io.cachetriage.core.diagnosis.Diagnoser;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.observation.DatabaseReading;
import io.cachetriage.core.model.observation.Lifetime;
import io.cachetriage.core.model.observation.Observation;
import io.cachetriage.core.model.observation.RedisReading;
import io.cachetriage.core.model.observation.Source;
import io.cachetriage.core.model.observation.SourceStatus;
import io.cachetriage.core.target.AlertSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Plays made-up seconds through a real diagnoser to a listener. */
public final class Rehearsal {
    private final Diagnoser diagnoser = new Diagnoser(AlertSettings.DEFAULT);
    private final Watch.Listener listener;
    private final Map<Source, SourceStatus> sources = new EnumMap<>(Source.class);
    private Instant at = Instant.parse("2030-01-01T00:00:00Z");
    private long keys = 50_000;

    public Rehearsal(Watch.Listener listener) {
        this.listener = listener;
        with(Source.REDIS, null);
    }

    /** A null problem makes the source work. */
    public Rehearsal with(Source source, Problem problem) {
        sources.put(source, new SourceStatus(source, source == Source.MYSQL ? "m:1" : "r:1", problem));
        return this;
    }

    public Rehearsal calm(int seconds) {
        return play(seconds, 990, 10, 10);
    }

    public Rehearsal idle(int seconds) {
        return play(seconds, 0, 0, 0);
    }

    /** An empty Redis that fills. */
    public Rehearsal coldStart(int seconds) {
        keys = 0;
        return play(seconds, 500, 500, 500);
    }

    public Rehearsal absentIds(int seconds) {
        return play(seconds, 990, 510, 10);
    }

    public Rehearsal jump(Duration by) {
        at = at.plus(by);
        return this;
    }

    private Rehearsal play(int seconds, long hits, long misses, long stored) {
        Duration second = Duration.ofSeconds(1);
        for (int i = 0; i < seconds; i++) {
            keys += stored;
            RedisReading redis = new RedisReading(
                    RedisReading.Role.PRIMARY,
                    "run",
                    false,
                    second,
                    hits,
                    misses,
                    0,
                    0,
                    stored,
                    keys,
                    1,
                    0,
                    1,
                    null,
                    new Lifetime(1, 1, 0, 0, 0),
                    null,
                    null,
                    null,
                    null);
            DatabaseReading database = new DatabaseReading(
                    second, misses, misses - stored, 0, 0, 0, 10, 151, 0, 20, null, null, null, null, null);
            at = at.plus(second);
            Observation observation = new Observation(
                    at,
                    works(Source.REDIS) ? Map.of("r:1", redis) : Map.of(),
                    works(Source.MYSQL) ? Map.of("m:1", database) : Map.of(),
                    null,
                    List.copyOf(sources.values()),
                    List.of());
            listener.observed(observation, diagnoser.next(observation));
        }
        return this;
    }

    private boolean works(Source source) {
        return sources.containsKey(source) && sources.get(source).works();
    }
}
