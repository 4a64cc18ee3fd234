package io.cachetriage.drills.workload;

import io.cachetriage.drills.workload.Caching.Markers;
import io.cachetriage.drills.workload.Caching.Storage;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;

/** Draws a workload at random from all those that meet the needs. */
public final class WorkloadDraw {
    private static final int USUAL_HIGHEST_RATE = 3_000;
    private static final int MANY_KEYS_HIGHEST_RATE = 2_500;

    private final RandomGenerator random;
    private final Set<Need> needs;

    public WorkloadDraw(RandomGenerator random, Set<Need> needs) {
        this.random = random;
        this.needs = needs;
    }

    public Workload draw(int maxRate) {
        Traffic.requireSupported(maxRate);
        int rate = rate(maxRate);
        Caching caching = caching(rate);
        return new Workload(traffic(rate), goods(rate, caching.naming()), caching, database(rate));
    }

    private int rate(int maxRate) {
        int cap = needs.contains(Need.ROOM_TO_TRIPLE) ? maxRate / 3 : maxRate;
        if (needs.contains(Need.MANY_KEYS)) {
            cap = Math.min(cap, MANY_KEYS_HIGHEST_RATE);
        }
        if (chance(0.15) && cap > USUAL_HIGHEST_RATE) {
            return logUniform(USUAL_HIGHEST_RATE, cap);
        }
        return logUniform(Traffic.LOWEST_RATE, Math.max(Traffic.LOWEST_RATE, Math.min(cap, USUAL_HIGHEST_RATE)));
    }

    private Traffic traffic(int rate) {
        return new Traffic(
                rate,
                chance(0.4) && !needs.contains(Need.COUNTABLE_STAMPEDE),
                chance(0.6) ? share(0.01, 0.08, rate) : 0,
                chance(0.5) ? share(0.005, 0.04, rate) : 0,
                chance(0.4) ? share(0.001, 0.005, rate) : 0,
                chance(0.5) ? share(0.1, 0.6, rate) : 0);
    }

    private Goods goods(int rate, KeyNaming naming) {
        int fewest = needs.contains(Need.MANY_KEYS) ? Math.max(20_000, 30 * rate) : 4 * rate;
        int count = Math.max(fewest, logUniform(2_000, 50_000)) / 100 * 100;
        double skew = random.nextDouble(0.6, needs.contains(Need.MILD_SKEW) ? 0.85 : 1.1);
        return new Goods(count, skew, 1 + random.nextInt(count), naming == KeyNaming.UUID);
    }

    private Caching caching(int rate) {
        List<KeyNaming> namings = Arrays.stream(KeyNaming.values())
                .filter(naming -> naming != KeyNaming.UUID || !needs.contains(Need.NUMERIC_IDS))
                .toList();
        Storage storage = oneOf(List.of(Storage.STRING, Storage.STRING, Storage.HASH, Storage.MGET));
        return new Caching(oneOf(namings), storage, oneOf(markers()), share(0.01, 0.04, rate));
    }

    private List<Markers> markers() {
        if (needs.contains(Need.NO_MARKERS)) {
            return List.of(Markers.NONE);
        }
        if (needs.contains(Need.MARKERS_AT_SAME_KEY)) {
            return List.of(Markers.SAME_KEY);
        }
        if (needs.contains(Need.MARKERS_AT_OTHER_KEY)) {
            return List.of(Markers.OTHER_KEY);
        }
        if (needs.contains(Need.MARKERS)) {
            return List.of(Markers.SAME_KEY, Markers.OTHER_KEY);
        }
        return List.of(Markers.NONE, Markers.NONE, Markers.SAME_KEY, Markers.OTHER_KEY);
    }

    private Database database(int rate) {
        int queriesPerMiss = oneOf(List.of(1, 1, 2, 3));
        return new Database(
                needs.contains(Need.COUNTABLE_STAMPEDE) ? 1 : queriesPerMiss,
                chance(0.35),
                oneOf(List.of(10, 20, 50)),
                chance(0.25) && rate <= USUAL_HIGHEST_RATE,
                chance(0.6));
    }

    /** Shares shrink at the highest rates, so that what they add stays within what one small machine can run. */
    private double share(double lowest, double highest, int rate) {
        return random.nextDouble(lowest, highest) * Math.min(1, (double) USUAL_HIGHEST_RATE / rate);
    }

    private int logUniform(int lowest, int highest) {
        return (int) Math.round(lowest * Math.pow((double) highest / lowest, random.nextDouble()));
    }

    private boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
