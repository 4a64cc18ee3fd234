package io.cachetriage.realapps.play;

import io.cachetriage.realapps.load.Load;
import java.sql.SQLException;

/** The database's and the load's counters at one moment. */
record Reading(long nanos, Database.Selects selects, Load.Totals visits) {
    static Reading take(Database database, Load load) throws SQLException {
        return new Reading(System.nanoTime(), database.selects(), load.totals());
    }

    Rates since(Reading earlier) {
        double seconds = (nanos - earlier.nanos) / 1e9;
        long served = visits.served() - earlier.visits.served();
        return new Rates(
                (selects.count() - earlier.selects.count()) / seconds,
                (selects.seconds() - earlier.selects.seconds()) / seconds,
                served / seconds,
                (visits.waitedNanos() - earlier.visits.waitedNanos()) / 1e6 / Math.max(1, served),
                visits.failed() - earlier.visits.failed());
    }
}
