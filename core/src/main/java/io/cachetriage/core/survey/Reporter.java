package io.cachetriage.core.survey;

import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a census and its cliffs into a report, looking up the few keys that its checks need. */
record Reporter(Keyspace keyspace, Census census, Traffic traffic, Instant now) {
    private static final int MOST_OF_ONE_TYPE = 20;

    /** Enough to find a cliff of a tenth of a pattern's keys. */
    private static final int TTLS_FOR_A_CLIFF = 150;

    /** What is foretold, soonest first; then the rest by type and size. */
    private static final Comparator<KeyFinding> URGENCY = Comparator.comparing(
                    (KeyFinding finding) -> Objects.requireNonNullElse(finding.at(), Instant.MAX))
            .thenComparing(finding -> finding.type() == KeyFinding.Type.UNREGISTERED_PREFIX)
            .thenComparing(KeyFinding::type)
            .thenComparingLong(finding -> -finding.count());

    KeyReport report(List<Cliff> cliffs, List<KeyFinding> alarms) {
        HotKeys hot = HotKeys.of(keyspace, traffic, census.grouping, now);
        NullMarkerCheck markers = new NullMarkerCheck(keyspace, census, traffic, now);
        Extent extent = keyspace.extent();
        Map<KeyFinding.Type, Integer> told = new EnumMap<>(KeyFinding.Type.class);
        List<KeyFinding> findings = Stream.of(
                        alarms.stream(),
                        hot.findings().stream(),
                        markers.findings().stream(),
                        new UnreadCheck(keyspace, census, traffic).findings(),
                        census.stocks().stream().flatMap(new StockCheck(census, extent)::of),
                        census.stocks().stream().flatMap(new TtlCheck(census, traffic)::of))
                .flatMap(Function.identity())
                .sorted(URGENCY)
                .filter(finding -> told.merge(finding.type(), 1, Integer::sum) <= MOST_OF_ONE_TYPE)
                .toList();
        List<PatternFacts> patterns = census.stocks().stream()
                .map(stock -> facts(stock, markers.text(stock.pattern)))
                .sorted(Comparator.comparingLong((PatternFacts facts) -> -facts.keys())
                        .thenComparing(PatternFacts::pattern))
                .toList();
        List<Gap> gaps = Stream.of(extent.gaps().stream(), markers.gaps(), traffic.gaps(), ttlGaps())
                .flatMap(Function.identity())
                .sorted()
                .toList();
        return new KeyReport(
                now,
                census.keys(),
                Math.min(census.passed(), census.keys()),
                census.error(),
                patterns,
                ExpiryForecast.of(census, cliffs, traffic, now),
                hot.keys(),
                findings,
                new Limits(null, traffic.problem(), gaps));
    }

    private Stream<Gap> ttlGaps() {
        boolean few = census.stocks().stream().anyMatch(stock -> {
            boolean read = Cliffs.backedByDatabase(stock, traffic)
                    && traffic.mostReads(stock.pattern) >= Cliffs.FEWEST_DATABASE_READS;
            return !stock.unasked.isEmpty() && stock.ttlHits() < (read ? TTLS_FOR_A_CLIFF : 1);
        });
        return few ? Stream.of(Gap.FEW_TTLS) : Stream.of();
    }

    private PatternFacts facts(Stock stock, @Nullable String marker) {
        double weight = census.weight();
        boolean sized = stock.largest().memory() > 0;
        double reads = traffic.of(stock.pattern).reads();
        return new PatternFacts(
                stock.pattern,
                stock.role,
                stock.owner(),
                stock.keys(weight),
                sized ? stock.memory(weight) : null,
                sized ? stock.largest().memory() : null,
                Math.min(stock.keys(weight), stock.count(stock.endless, weight)),
                stock.expiring.isEmpty() ? null : stock.longestTtl,
                traffic.seesAll() || reads > 0 ? Rounded.of(reads) : null,
                marker);
    }
}
