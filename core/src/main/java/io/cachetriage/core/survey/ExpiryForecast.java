package io.cachetriage.core.survey;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** Adds up, for each second of the next hour, the keys that expire and the reads that they send to the database. */
final class ExpiryForecast {
    private static final int SECONDS = 3_600;

    /** A cliff's reads go on after its last key has expired, and are shown until they are this few. */
    private static final double FEWEST_READS_SHOWN = 1;

    private final double[] keys = new double[SECONDS];
    private final double[] databaseReads = new double[SECONDS];
    private final long first;

    private ExpiryForecast(Instant now) {
        first = now.getEpochSecond() + 1;
    }

    static List<ExpirySlot> of(Census census, List<Cliff> cliffs, Traffic traffic, Instant now) {
        ExpiryForecast forecast = new ExpiryForecast(now);
        for (Stock stock : census.stocks()) {
            if (!stock.deadlines.isEmpty()) {
                List<Cliff> own = cliffs.stream()
                        .filter(cliff -> cliff.clump().pattern().equals(stock.pattern))
                        .toList();
                double reads = Cliffs.backedByDatabase(stock, traffic) ? traffic.mostReads(stock.pattern) : 0;
                forecast.addTurnover(stock, own, reads, census.weight());
                own.forEach(forecast::add);
            }
        }
        return forecast.slots(traffic.seesAll());
    }

    private void addTurnover(Stock stock, List<Cliff> cliffs, double reads, double weight) {
        Backlog backlog = new Backlog(
                Math.max(0, reads - cliffs.stream().mapToDouble(Cliff::reads).sum()),
                (double) stock.keys(weight)
                        - cliffs.stream()
                                .mapToDouble(cliff -> cliff.clump().keys())
                                .sum());
        for (int i = 0; i < SECONDS; i++) {
            double expiring = stock.deadlines.at(first + i) * stock.ttlWeight(weight);
            for (Cliff cliff : cliffs) {
                if (first + i >= cliff.clump().from()
                        && first + i < cliff.clump().until()) {
                    expiring = cliff.clump().turnover();
                }
            }
            keys[i] += expiring;
            databaseReads[i] += backlog.next(expiring);
        }
    }

    private void add(Cliff cliff) {
        Clump clump = cliff.clump();
        Backlog backlog = new Backlog(cliff.reads(), clump.keys());
        for (long second = Math.max(first, clump.from()); second < first + SECONDS; second++) {
            double expiring = second < clump.until() ? clump.perSecond().get((int) (second - clump.from())) : 0;
            keys[(int) (second - first)] += expiring;
            databaseReads[(int) (second - first)] += backlog.next(expiring);
        }
    }

    private List<ExpirySlot> slots(boolean readsKnown) {
        return IntStream.range(0, SECONDS)
                .filter(i -> Math.round(keys[i]) > 0 || (readsKnown && databaseReads[i] >= FEWEST_READS_SHOWN))
                .mapToObj(i -> new ExpirySlot(
                        Instant.ofEpochSecond(first + i),
                        Duration.ofSeconds(1),
                        Math.round(keys[i]),
                        readsKnown ? Rounded.of(databaseReads[i]) : null))
                .toList();
    }
}
