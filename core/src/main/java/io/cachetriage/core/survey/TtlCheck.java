package io.cachetriage.core.survey;

import io.cachetriage.core.model.sampling.Flow;
import io.cachetriage.core.registry.Role;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Compares a pattern's TTLs with the registry's, and with how often its keys are read. */
record TtlCheck(Census census, Traffic traffic) {
    private static final int FEWEST_HITS = 10;
    private static final double FEWEST_REFILLS = 5;
    private static final double LEAST_MISS_SHARE = 0.3;

    Stream<KeyFinding> of(Stock stock) {
        return Stream.of(againstRegistry(stock), againstReads(stock))
                .flatMap(Function.identity())
                .map(Sketch::finding);
    }

    private Stream<Sketch> againstRegistry(Stock stock) {
        Duration declared = stock.declaredTtl();
        if (declared == null) {
            return Stream.of();
        }
        if (declared.isZero()) {
            return stock.expiring.isEmpty()
                    ? Stream.of()
                    : Stream.of(Sketch.of(Ground.TTL_UNDECLARED, stock, stock.expiring, census)
                            .withTime(Measure.TTL, stock.longestTtl));
        }
        List<Sketch> sketches = new ArrayList<>();
        // An endless lock is a finding of its own.
        if (!stock.endless.isEmpty() && stock.role != Role.LOCK) {
            sketches.add(Sketch.of(Ground.TTL_MISSING, stock, stock.endless, census));
        }
        if (!stock.overlong.isEmpty()) {
            sketches.add(Sketch.of(Ground.TTL_LONGER, stock, stock.overlong, census)
                    .withTime(Measure.TTL, stock.longestTtl));
        } else if (showsItsTtl(stock, declared.dividedBy(4)) && stock.longestTtl.compareTo(declared.dividedBy(2)) < 0) {
            sketches.add(Sketch.of(Ground.TTL_SHORTER, stock, stock.expiring, census)
                    .withTime(Measure.TTL, stock.longestTtl));
        }
        return sketches.stream().map(sketch -> sketch.withTime(Measure.TTL_LIMIT, declared));
    }

    /** Time left says little about a TTL, unless the sample must hold keys that were written within this time. */
    private boolean showsItsTtl(Stock stock, Duration within) {
        double writes = traffic.of(stock.pattern).writes();
        return !stock.expiring.isEmpty()
                && writes >= 1
                && writes * (double) within.toSeconds() / stock.ttlWeight(census.weight()) >= 10;
    }

    /** Many reads end in a refill, and expiry accounts for them. In a cache that is filling up or evicting, it does not. */
    private Stream<Sketch> againstReads(Stock stock) {
        Flow flow = traffic.of(stock.pattern);
        double expiries =
                (double) stock.count(stock.expiring, census.weight()) / Math.max(1, stock.longestTtl.toSeconds());
        boolean tooShort = stock.role == Role.CACHE
                && stock.expiring.hits() >= FEWEST_HITS
                && flow.refills() >= FEWEST_REFILLS
                && flow.refills() >= LEAST_MISS_SHARE * flow.reads()
                && expiries >= flow.refills() / 2
                && stock.deadlines.between(
                                census.start.getEpochSecond(),
                                census.start.plus(stock.longestTtl.dividedBy(2)).getEpochSecond() + 2)
                        >= stock.expiring.hits() / 4;
        return tooShort
                ? Stream.of(Sketch.of(Ground.TTL_TOO_SHORT_FOR_READS, stock, stock.expiring, census)
                        .withTime(Measure.TTL, stock.longestTtl)
                        .with(Measure.SHARE, Math.min(1, flow.refills() / flow.reads()))
                        .with(Measure.DATABASE_READS, flow.refills()))
                : Stream.of();
    }
}
