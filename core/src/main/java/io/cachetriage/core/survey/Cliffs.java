package io.cachetriage.core.survey;

import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.Selection;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.key.KeyGlob;
import io.cachetriage.core.model.key.KeyRole;
import io.cachetriage.core.registry.Role;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Weighs one survey's clumps by their reads. A pattern's reads need not fall evenly on its keys, so the keys of some
 * recent reads are looked up, to see what share of them is in the clump.
 */
final class Cliffs {
    private static final int MOST_LOOKED_UP = 600;

    // What the diagnosis would call an avalanche.
    static final double FEWEST_DATABASE_READS = 10;
    private static final double LEAST_SHARE_OF_READS = 0.05;

    /** A read, standing for so many a second, of a key with this deadline. */
    private record Pick(double reads, @Nullable Instant deadline) {}

    private final Keyspace keyspace;
    private final Census census;
    private final Traffic traffic;
    private final @Nullable Integer capacity;
    private @Nullable Map<String, List<Pick>> picks;

    Cliffs(Keyspace keyspace, Census census, Traffic traffic, @Nullable Integer capacity) {
        this.keyspace = keyspace;
        this.census = census;
        this.traffic = traffic;
        this.capacity = capacity;
    }

    /** A missing lock, login or rate limit sends nobody to the database. A counter does if it is seen to be refilled. */
    static boolean backedByDatabase(Stock stock, Traffic traffic) {
        return switch (stock.role) {
            case CACHE, CONFIG -> true;
            case COUNTER ->
                traffic.of(stock.pattern).refills() > 0 && KeyRole.ofName(stock.pattern) != KeyRole.RATE_LIMIT;
            case LOCK, LOGIN -> false;
        };
    }

    Cliff weigh(Clump clump) {
        Stock stock = Objects.requireNonNull(census.stock(clump.pattern()));
        if (!backedByDatabase(stock, traffic)) {
            return new Cliff(clump, 0);
        }
        double reads = traffic.of(clump.pattern()).reads();
        double own = reads == 0 ? 0 : reads * shareOfReads(clump, stock);
        return new Cliff(clump, Math.min(traffic.reads(), own + traffic.unseenReads()));
    }

    boolean alarms(Cliff cliff) {
        double threshold = Math.max(FEWEST_DATABASE_READS, LEAST_SHARE_OF_READS * traffic.reads());
        return cliff.peakDatabaseReads() >= (capacity == null ? threshold : Math.min(threshold, capacity / 2.0));
    }

    KeyFinding finding(Cliff cliff) {
        Clump clump = cliff.clump();
        Stock stock = Objects.requireNonNull(census.stock(clump.pattern()));
        return new Sketch(traffic.seesAll() ? Ground.CLIFF : Ground.CLIFF_READS_UNSEEN, stock, Math.round(clump.keys()))
                .keys(stock.deadlines.examples(clump.from(), clump.until()).stream(), census.grouping)
                .at(Instant.ofEpochSecond(clump.from()))
                .fix(stock.role == Role.CACHE ? spread(stock.pattern) : null)
                .with(Measure.SPAN, clump.perSecond().size())
                .with(Measure.READS, cliff.reads())
                .with(Measure.DATABASE_READS, cliff.peakDatabaseReads())
                .with(Measure.CAPACITY, capacity)
                .finding();
    }

    /** The clump's share of the keys counts as one more pick, which decides where there are none. */
    private double shareOfReads(Clump clump, Stock stock) {
        List<Pick> own = picks().getOrDefault(clump.pattern(), List.of());
        double all = own.stream().mapToDouble(Pick::reads).sum();
        double within = own.stream()
                .filter(pick -> pick.deadline() != null && clump.covers(pick.deadline()))
                .mapToDouble(Pick::reads)
                .sum();
        double shareOfKeys = Math.min(1, clump.keys() / Math.max(1, stock.keys(census.weight())));
        return all == 0 ? shareOfKeys : (own.size() * within / all + shareOfKeys) / (own.size() + 1);
    }

    private Map<String, List<Pick>> picks() {
        if (picks == null) {
            Map<String, List<Pick>> byPattern = new HashMap<>();
            int nodes = Math.max(1, traffic.nodes().size());
            int each = Math.min(Math.max(16, MOST_LOOKED_UP / nodes), keyspace.questionsLeft() / 2 / nodes);
            traffic.nodes().forEach((node, seen) -> {
                List<Bytes> keys = seen.picks()
                        .subList(
                                Math.max(0, seen.picks().size() - each),
                                seen.picks().size());
                Map<Bytes, Instant> deadlines = new HashMap<>();
                keyspace
                        .lookUp(keys.stream()
                                .distinct()
                                .map(key -> new KeyRef(node, key))
                                .toList())
                        .stream()
                        .filter(key -> key.deadline() != null)
                        .forEach(key -> deadlines.put(key.ref().key(), key.deadline()));
                keys.forEach(key -> byPattern
                        .computeIfAbsent(census.grouping.pattern(key.text()), pattern -> new ArrayList<>())
                        .add(new Pick(seen.reads() / keys.size(), deadlines.get(key))));
            });
            picks = byPattern;
        }
        return picks;
    }

    private static @Nullable FixRequest spread(String pattern) {
        return KeyGlob.isSelective(pattern) ? new FixRequest.Spread(new Selection.Matching(pattern), null) : null;
    }
}
