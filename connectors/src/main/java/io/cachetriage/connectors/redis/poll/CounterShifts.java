package io.cachetriage.connectors.redis.poll;

import io.cachetriage.core.model.sampling.RecentRate;

/** Notices when a node's counters move, which is when sampling tells most. */
final class CounterShifts {
    private static final double LEAST_PER_SECOND = 10;

    private final RecentRate reads = new RecentRate(LEAST_PER_SECOND);
    private final RecentRate misses = new RecentRate(LEAST_PER_SECOND);
    private final RecentRate stores = new RecentRate(LEAST_PER_SECOND);
    private final RecentRate deletes = new RecentRate(LEAST_PER_SECOND);

    boolean moved(InfoChange change) {
        boolean readsMoved = reads.shift(change.perSecond(change.reads())) != 0;
        boolean missesMoved = misses.shift(change.perSecond(change.misses())) != 0;
        boolean storesJumped = stores.shift(change.perSecond(change.stores())) > 0;
        boolean deletesJumped = deletes.shift(change.perSecond(change.deletes())) > 0;
        return readsMoved || missesMoved || storesJumped || deletesJumped;
    }
}
