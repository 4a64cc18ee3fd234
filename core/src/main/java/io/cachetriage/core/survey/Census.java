package io.cachetriage.core.survey;

import io.cachetriage.core.registry.Registry;
import io.cachetriage.core.registry.Role;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One survey's keys by pattern. It keeps counts and a bounded number of keys, so its size does not depend on the keyspace's. */
final class Census {
    private static final int MOST_PATTERNS = 256;
    private static final int MOST_WITNESSES = 400;
    private static final long MOST_UNASKED_BYTES = 3_000_000;
    private static final int BYTES_BESIDE_A_NAME = 120;
    /** A pattern that a later name supersedes has had few keys. */
    private static final int MOST_REGROUPED = 32;

    private record Counted(Sighting key, boolean sampled, Instant at) {}

    final Grouping grouping;
    final Instant start;
    private final Map<String, Stock> stocks = new LinkedHashMap<>();
    private final Map<String, List<Counted>> firstKeys = new HashMap<>();
    private final Set<KeyRef> unmet;
    private long generation;
    private long unaskedBytes;
    private long passed;
    private long keys;
    private boolean whole;

    /** The witnesses are those of the survey before. */
    Census(Grouping grouping, Instant start, List<KeyRef> witnesses) {
        this.grouping = grouping;
        this.start = start;
        unmet = new LinkedHashSet<>(witnesses);
    }

    /** The keyspace holds {@code keysNow} after this step. */
    void add(Keyspace.Step step, long keysNow, Instant now) {
        step.keys().forEach(key -> {
            unmet.remove(key.ref());
            add(new Counted(key, true, now));
        });
        regroup();
        passed += step.passed();
        keys = keysNow;
        whole = step.last() || (keysNow == 0 && passed == 0);
    }

    /** Adds the rare keys that earlier samples met and this one did not. */
    void callWitnesses(Keyspace keyspace, Instant now) {
        if (!whole) {
            List<KeyRef> called = List.copyOf(unmet);
            int withTtl = Math.min(called.size(), keyspace.questionsLeft() / 4);
            Stream.concat(
                            keyspace.lookUp(called.subList(0, withTtl)).stream(),
                            keyspace.measure(called.subList(withTtl, called.size())).stream())
                    .forEach(key -> add(new Counted(key, false, now)));
        }
    }

    List<KeyRef> witnesses() {
        return stocks.values().stream()
                .sorted(Comparator.comparingLong(Stock::hits))
                .flatMap(Stock::witnesses)
                .limit(MOST_WITNESSES)
                .toList();
    }

    Collection<Stock> stocks() {
        return stocks.values();
    }

    @Nullable
    Stock stock(String pattern) {
        return stocks.get(pattern);
    }

    long passed() {
        return passed;
    }

    long keys() {
        return whole ? passed : keys;
    }

    boolean whole() {
        return whole;
    }

    /** How many keys each sampled one stands for. */
    double weight() {
        return whole || passed == 0 ? 1 : (double) keys / passed;
    }

    /** The 95% interval of a share of one half, which is the widest, drawn without replacement. */
    double error() {
        if (whole) {
            return 0;
        }
        double unsampled = Math.max(0.01, 1 - (double) passed / Math.max(1, keys));
        return Rounded.of(0.98 * Math.sqrt(unsampled / Math.max(1, passed)));
    }

    private void add(Counted counted) {
        Stock stock = stockOf(counted.key());
        stock.add(counted.key(), counted.sampled(), counted.at());
        if (counted.sampled() && !counted.key().ttlAsked() && unaskedBytes < MOST_UNASKED_BYTES) {
            unaskedBytes += counted.key().ref().key().length() + BYTES_BESIDE_A_NAME;
            stock.unasked.add(counted.key());
        }
        List<Counted> first = firstKeys.computeIfAbsent(stock.pattern, pattern -> new ArrayList<>());
        if (first.size() <= MOST_REGROUPED) {
            first.add(counted);
        }
    }

    /** Groups the first keys of a family like the last, once the family has been learnt. */
    private void regroup() {
        if (generation == grouping.generation()) {
            return;
        }
        generation = grouping.generation();
        List<Counted> again = new ArrayList<>();
        for (String pattern : List.copyOf(stocks.keySet())) {
            if (firstKeys.getOrDefault(pattern, List.of()).size() <= MOST_REGROUPED) {
                stocks.remove(pattern);
                again.addAll(Objects.requireNonNull(firstKeys.remove(pattern)));
            }
        }
        again.forEach(this::add);
    }

    private Stock stockOf(Sighting key) {
        String name = key.ref().key().text();
        String pattern = grouping.pattern(name);
        boolean room = stocks.size() < MOST_PATTERNS || stocks.containsKey(pattern);
        return stocks.computeIfAbsent(room ? pattern : Grouping.OTHER, chosen -> newStock(chosen, name));
    }

    private Stock newStock(String pattern, String example) {
        Registry registry = grouping.registry();
        return pattern.equals(Grouping.OTHER)
                ? new Stock(pattern, Role.CACHE, null, start)
                : new Stock(
                        pattern, registry.role(pattern), registry.find(example).orElse(null), start);
    }
}
