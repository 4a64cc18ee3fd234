package io.cachetriage.core.survey;

import io.cachetriage.core.model.sampling.Flow;
import io.cachetriage.core.registry.Role;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds cache that holds memory and is hardly read. It says nothing unless all reads are in sight. */
record UnreadCheck(Keyspace keyspace, Census census, Traffic traffic) {
    private static final long LEAST_MEMORY = 100 << 10;
    private static final int FEWEST_KEYS = 20;
    private static final double FEWEST_SAMPLED_WRITES = 20;
    private static final double MOST_READS_PER_WRITE = 0.05;

    // For a pattern that is not being written either.
    private static final double FEWEST_SAMPLED_READS = 200;
    private static final double MOST_SHARE_OF_READS = 0.001;
    private static final double LEAST_SHARE_OF_MEMORY = 0.05;
    private static final long MEMORY_AT_ANY_SHARE = 10 << 20;

    /** Lists, sets and streams are often consumed by commands that the sample does not count as reads. */
    private static final Set<String> CACHE_TYPES = Set.of("string", "hash");

    Stream<KeyFinding> findings() {
        if (!traffic.seesAll() || !traffic.followsEveryPattern()) {
            return Stream.of();
        }
        long allMemory = census.stocks().stream()
                .mapToLong(stock -> stock.memory(census.weight()))
                .sum();
        List<Stock> unread = census.stocks().stream()
                .filter(stock -> isUnread(stock, allMemory))
                .toList();
        Map<KeyRef, String> types = keyspace.types(
                unread.stream().map(stock -> stock.largest().ref()).toList());
        return unread.stream()
                .filter(stock ->
                        CACHE_TYPES.contains(types.getOrDefault(stock.largest().ref(), "")))
                .map(stock -> Sketch.of(Ground.UNREAD, stock, census)
                        .with(Measure.MEMORY, stock.memory(census.weight()))
                        .with(Measure.READS, traffic.of(stock.pattern).usualReads())
                        .with(Measure.WRITES, traffic.of(stock.pattern).usualWrites())
                        .finding());
    }

    private boolean isUnread(Stock stock, long allMemory) {
        Flow flow = traffic.of(stock.pattern);
        long memory = stock.memory(census.weight());
        long keys = stock.keys(census.weight());
        if (stock.role != Role.CACHE
                || stock.pattern.equals(Grouping.OTHER)
                || memory < LEAST_MEMORY
                || keys < FEWEST_KEYS) {
            return false;
        }
        // A prefix that was just warmed up has far more writes than reads, but it has reads.
        if (flow.usualReads()
                > Math.max(
                        MOST_SHARE_OF_READS * traffic.usualReads(),
                        Math.min(1, MOST_READS_PER_WRITE * flow.usualWrites()))) {
            return false;
        }
        boolean written = flow.writes() >= 1 && flow.usualWrites() * traffic.sampledSeconds() >= FEWEST_SAMPLED_WRITES;
        boolean heavy = memory >= MEMORY_AT_ANY_SHARE || (double) memory >= LEAST_SHARE_OF_MEMORY * (double) allMemory;
        return written || (heavy && traffic.sampledReads() >= FEWEST_SAMPLED_READS);
    }
}
