package io.cachetriage.core.diagnosis.ledger;

import io.cachetriage.core.model.observation.Observation;
import java.util.EnumMap;
import java.util.Map;

/** Turns each observation into a {@link Second}. */
public final class Summariser {
    private final SlowLogReach slowLogReach = new SlowLogReach();

    public Second next(Observation observation) {
        Map<Figure, Double> figures = new EnumMap<>(Figure.class);
        CacheSide cache = CacheSide.sum(observation.redis().values(), figures);
        KeySide keys = KeySide.sum(observation.redis().values(), figures);
        DatabaseSide database = DatabaseSum.of(observation, slowLogReach.complete(observation, figures), figures);
        return new Second(
                observation.at(), figures, cache, keys, database, NodeReads.of(observation), observation.sources());
    }
}
