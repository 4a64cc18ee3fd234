package io.cachetriage.drills.shop;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Where each {@link Dial} stands. */
final class Dials {
    private final Map<Dial, Double> values = new ConcurrentHashMap<>();

    double get(Dial dial) {
        return values.getOrDefault(dial, 0.0);
    }

    boolean isOn(Dial dial) {
        return get(dial) > 0;
    }

    void set(Dial dial, double value) {
        values.put(dial, value);
    }
}
