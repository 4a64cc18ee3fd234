package io.cachetriage.core.alert;

import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.core.diagnosis.metrics.Vitals;
import io.cachetriage.core.target.AlertSettings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Raises an alert once its signal has been past the limit for the whole hold time. */
public final class Alerts {
    private static final double FEWEST_READS = 5;

    private final AlertSettings settings;
    private final Map<Alert.Type, Instant> pastLimitSince = new EnumMap<>(Alert.Type.class);

    public Alerts(AlertSettings settings) {
        this.settings = settings;
    }

    public List<Alert> next(Instant at, Vitals vitals) {
        List<Alert> raised = new ArrayList<>();
        for (Alert.Type type : Alert.Type.values()) {
            Double value = value(type, vitals);
            double limit = limit(type);
            if (value == null || limit == 0 || (type == Alert.Type.LOW_HIT_RATE ? value >= limit : value <= limit)) {
                pastLimitSince.remove(type);
                continue;
            }
            Instant since = pastLimitSince.computeIfAbsent(type, unused -> at);
            if (!at.isBefore(since.plus(settings.hold()))) {
                raised.add(new Alert(type, since, value, limit));
            }
        }
        return List.copyOf(raised);
    }

    private static @Nullable Double value(Alert.Type type, Vitals vitals) {
        return switch (type) {
            case LOW_HIT_RATE -> vitals.or(Signal.CACHE_READS, 0) < FEWEST_READS ? null : vitals.get(Signal.HIT_RATE);
            case REDIS_MEMORY -> vitals.get(Signal.REDIS_MEMORY_SHARE);
            case REDIS_CLIENTS -> vitals.get(Signal.REDIS_CLIENT_SHARE);
            case DB_CONNECTIONS -> vitals.get(Signal.DB_CONNECTION_SHARE);
        };
    }

    private double limit(Alert.Type type) {
        return switch (type) {
            case LOW_HIT_RATE -> settings.hitRateBelow();
            case REDIS_MEMORY -> settings.memoryAbove();
            case REDIS_CLIENTS, DB_CONNECTIONS -> settings.connectionsAbove();
        };
    }
}
