package io.cachetriage.core.survey;

import io.cachetriage.core.model.observation.RecentMap;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Spends a survey's few TTL questions where they tell most: a few on every pattern, and the rest by how much each is read and
 * written. Answers are remembered, and a whole survey meets the keys in the same order each time, so the sample grows from survey to
 * survey. It is always the first keys of a pattern in the order of SCAN, which are as good as drawn by lot.
 */
final class TtlSample {
    private static final int FOR_EVERY_PATTERN = 5;
    private static final int MOST_REMEMBERED = 15_000;
    private static final Duration REMEMBERED_FOR = Duration.ofMinutes(5);

    /** One question in this many asks a remembered key again, to notice that its pattern was rewritten. */
    private static final int RECHECK_ONE_IN = 5;

    private static final double MOST_CHANGED_SHARE = 1.0 / 3;

    /** The same deadline comes back a little different each time, by the link and the clocks. */
    private static final Duration SAME_DEADLINE = Duration.ofSeconds(1);

    private record Answer(@Nullable Instant deadline, Instant at) {
        boolean holds(Instant now) {
            return at.plus(REMEMBERED_FOR).isAfter(now) && (deadline == null || deadline.isAfter(now));
        }

        boolean agreesWith(@Nullable Instant other) {
            return (deadline == null || other == null)
                    ? Objects.equals(deadline, other)
                    : Duration.between(deadline, other).abs().compareTo(SAME_DEADLINE) <= 0;
        }
    }

    /** By a hash of the name, which may be long. */
    private final Map<Long, Answer> answers = new RecentMap<>(MOST_REMEMBERED);

    void forget() {
        answers.clear();
    }

    /** Gives the census's patterns the TTLs of as many of their keys as are remembered or can be asked. */
    void fill(Keyspace keyspace, Census census, Traffic traffic, int questions, InstantSource clock) {
        ToDoubleFunction<Stock> worth = stock -> worth(stock, census, traffic);
        List<Stock> stocks = census.stocks().stream()
                .filter(stock -> !stock.unasked.isEmpty())
                .sorted(Comparator.comparingDouble(worth).reversed())
                .toList();
        Map<Stock, Integer> quotas = quotas(stocks, worth, questions, clock.instant());
        for (Stock stock : stocks) {
            int quota = quotas.getOrDefault(stock, 0);
            quota -= recheck(keyspace, stock, quota, clock);
            ask(keyspace, stock, quota, clock);
        }
    }

    /** Only keys that are read can make a cliff that matters, and keys that are being stored are how one is born. */
    private static double worth(Stock stock, Census census, Traffic traffic) {
        double shareOfKeys = (double) stock.hits() / (double) Math.max(1, census.passed());
        double reads = traffic.of(stock.pattern).reads() + shareOfKeys * (traffic.unseenReads() + traffic.reads() / 20);
        return shareOfKeys / 1e3
                + (Cliffs.backedByDatabase(stock, traffic)
                        ? reads + traffic.of(stock.pattern).writes()
                        : 0);
    }

    private Map<Stock, Integer> quotas(List<Stock> stocks, ToDoubleFunction<Stock> worth, int questions, Instant now) {
        Map<Stock, Integer> quotas = new HashMap<>();
        Map<Stock, Integer> wanted = new HashMap<>();
        int left = questions;
        for (Stock stock : stocks) {
            int unknown = (int) stock.unasked.stream()
                    .filter(key -> known(key, now) == null)
                    .count();
            int remembered = stock.unasked.size() - unknown;
            wanted.put(stock, unknown + (remembered + RECHECK_ONE_IN - 1) / RECHECK_ONE_IN);
            int first = (int) stock.unasked.stream()
                    .limit(FOR_EVERY_PATTERN)
                    .filter(key -> known(key, now) == null)
                    .count();
            int given = Math.min(first, Math.max(0, left - questions / 2));
            quotas.put(stock, given);
            left -= given;
        }
        // Those that want least for their worth go first, so that what they leave goes to the others.
        double worthLeft = stocks.stream().mapToDouble(worth).sum();
        for (Stock stock : stocks.stream()
                .sorted(Comparator.comparingDouble(stock -> wanted.getOrDefault(stock, 0) / worth.applyAsDouble(stock)))
                .toList()) {
            long share = Math.round(left * Math.min(1, worth.applyAsDouble(stock) / Math.max(worthLeft, 1e-12)));
            int given =
                    (int) Math.max(0, Math.min(share, wanted.getOrDefault(stock, 0) - quotas.getOrDefault(stock, 0)));
            quotas.merge(stock, given, Integer::sum);
            left -= given;
            worthLeft -= worth.applyAsDouble(stock);
        }
        return quotas;
    }

    /** Asks the oldest answers again, and forgets the pattern's if too many have changed. Returns how many it asked. */
    private int recheck(Keyspace keyspace, Stock stock, int quota, InstantSource clock) {
        Instant now = clock.instant();
        Map<KeyRef, Answer> remembered = new HashMap<>();
        for (Sighting key : stock.unasked) {
            Answer answer = known(key, now);
            if (answer != null) {
                remembered.put(key.ref(), answer);
            }
        }
        int unknown = stock.unasked.size() - remembered.size();
        List<KeyRef> oldest = remembered.entrySet().stream()
                .sorted(Comparator.comparing(entry -> entry.getValue().at()))
                .limit(Math.max(quota - unknown, (quota + RECHECK_ONE_IN - 1) / RECHECK_ONE_IN))
                .map(Map.Entry::getKey)
                .toList();
        List<Sighting> fresh = keyspace.lookUp(oldest);
        long changed = fresh.stream()
                .filter(key ->
                        !Objects.requireNonNull(remembered.get(key.ref())).agreesWith(key.deadline()))
                .count();
        if ((double) changed > MOST_CHANGED_SHARE * fresh.size()) {
            remembered.keySet().forEach(key -> answers.remove(hash(key)));
        }
        remember(fresh, clock.instant());
        return oldest.size();
    }

    private void ask(Keyspace keyspace, Stock stock, int quota, InstantSource clock) {
        Instant before = clock.instant();
        List<Sighting> first = new ArrayList<>();
        List<KeyRef> unknown = new ArrayList<>();
        for (Sighting key = stock.unasked.peek(); key != null; key = stock.unasked.peek()) {
            if (known(key, before) == null) {
                if (unknown.size() >= quota) {
                    break;
                }
                unknown.add(key.ref());
            }
            first.add(stock.unasked.remove());
        }
        Map<KeyRef, Answer> found = new HashMap<>();
        first.forEach(key -> found.compute(key.ref(), (ref, none) -> known(key, before)));
        List<Sighting> fresh = keyspace.lookUp(unknown);
        Instant now = clock.instant();
        remember(fresh, now);
        fresh.forEach(key -> found.put(key.ref(), new Answer(key.deadline(), now)));
        for (Sighting key : first) {
            Answer answer = found.get(key.ref());
            if (answer != null) {
                stock.addTtl(new Sighting(key.ref(), answer.deadline(), key.memory()), true, now);
            }
        }
    }

    private void remember(List<Sighting> keys, Instant now) {
        keys.forEach(key -> answers.put(hash(key.ref()), new Answer(key.deadline(), now)));
    }

    private @Nullable Answer known(Sighting key, Instant now) {
        Answer answer = answers.get(hash(key.ref()));
        return answer != null && answer.holds(now) ? answer : null;
    }

    /** FNV-1a. */
    private static long hash(KeyRef key) {
        return (key.node() + key.key().latin1())
                .chars()
                .asLongStream()
                .reduce(0xcbf29ce484222325L, (hash, next) -> (hash ^ next) * 0x100000001b3L);
    }
}
