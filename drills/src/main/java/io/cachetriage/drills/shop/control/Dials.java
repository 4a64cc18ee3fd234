package io.cachetriage.drills.shop.control;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Where each {@link Dial} stands. */
public final class Dials {
    private final Map<Dial, Double> values = new ConcurrentHashMap<>();

    public double get(Dial dial) {
        return values.getOrDefault(dial, 0.0);
    }

    public boolean isOn(Dial dial) {
        return get(dial) > 0;
    }

    public void set(Dial dial, double value) {
        values.put(dial, value);
    }
}
