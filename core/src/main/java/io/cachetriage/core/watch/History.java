package io.cachetriage.core.watch;

import io.cachetriage.core.signal.Signal;
import io.cachetriage.core.signal.Vitals;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;

/** The last six hours of every signal. One thread adds and any thread reads. */
public final class History {
    private static final int CAPACITY = 6 * 3600;

    private final long[] times = new long[CAPACITY];
    private final Map<Signal, float[]> columns = new EnumMap<>(Signal.class);
    private long added;

    public synchronized void add(Instant at, Vitals vitals) {
        int slot = slot(added++);
        times[slot] = at.toEpochMilli();
        for (Signal signal : Signal.values()) {
            column(signal)[slot] = (float) vitals.or(signal, Double.NaN);
        }
    }

    /** A copy of the points from {@code from} to {@code to}, both included. */
    public synchronized Series series(Signal signal, Instant from, Instant to) {
        long first = firstAtOrAfter(from.toEpochMilli());
        int size = (int) Math.max(0, firstAtOrAfter(to.toEpochMilli() + 1) - first);
        long[] epochMillis = new long[size];
        float[] values = new float[size];
        float[] column = column(signal);
        for (int i = 0; i < size; i++) {
            epochMillis[i] = times[slot(first + i)];
            values[i] = column[slot(first + i)];
        }
        return new Series(epochMillis, values);
    }

    private long firstAtOrAfter(long epochMillis) {
        long low = Math.max(0, added - CAPACITY);
        long high = added;
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (times[slot(middle)] < epochMillis) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private float[] column(Signal signal) {
        return columns.computeIfAbsent(signal, unused -> new float[CAPACITY]);
    }

    private static int slot(long position) {
        return (int) (position % CAPACITY);
    }
}
