package io.cachetriage.core.model.sampling;

/**
 * Rations questions that Redis counts as hits or misses, so that the hit rate on other dashboards stays where it is. Beside r
 * reads at hit rate h, s more hits raise it by under s(1-h)/r, and s more misses lower it by under sh/r. Safe from any thread.
 */
public final class HitRateBudget {
    /** The hit rate may have fallen since it was last read, so a hit is never taken to be free. */
    private static final double LEAST_PRICE = 0.05;

    private final double share;
    private final double mostSavedTicks;
    private double credit;
    private double hitRate;

    /**
     * Starts with nothing to spend.
     *
     * @param points by how many percentage points the questions may move the hit rate
     * @param mostSavedTicks the longest span over which that holds on average only
     */
    public HitRateBudget(double points, double mostSavedTicks) {
        share = points / 100;
        this.mostSavedTicks = mostSavedTicks;
    }

    /** The application's reads of one tick. */
    public synchronized void earn(long hits, long misses) {
        double reads = (double) Math.max(0, hits + misses);
        credit = Math.min(credit + share * reads, mostSavedTicks * share * reads);
        if (reads > 0) {
            hitRate = (double) hits / reads;
        }
    }

    /** How many questions may be asked now about keys that are thought to exist. */
    public synchronized int affordable() {
        return (int) Math.max(0, credit / hitPrice());
    }

    public synchronized void charge(long hits, long misses) {
        credit -= (double) hits * hitPrice() + (double) misses * Math.max(hitRate, LEAST_PRICE);
    }

    private double hitPrice() {
        return Math.max(1 - hitRate, LEAST_PRICE);
    }
}
