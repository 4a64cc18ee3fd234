package io.cachetriage.core.survey;

import io.cachetriage.core.registry.Registration;
import io.cachetriage.core.registry.Role;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys of one pattern that a survey has seen. */
final class Stock {
    static final long USUAL_VALUE_LIMIT = 1 << 20;

    private static final int EXAMPLES = 3;
    private static final int MOST_SMALL = 32;
    private static final int SMALL_BYTES = 48;

    /** Jitter adds up to a fifth to a TTL. */
    private static final double TTL_SLACK = 1.25;

    final String pattern;
    final Role role;
    final @Nullable Registration entry;
    final Portion ordinary = new Portion(1);
    final Portion big = new Portion(5);
    final Portion endless = new Portion(EXAMPLES);
    final Portion expiring = new Portion(EXAMPLES);
    final Portion overlong = new Portion(EXAMPLES);
    final Deadlines deadlines;

    /** The first that are small enough to be null markers, which are as good as drawn by lot. */
    final List<Sighting> small = new ArrayList<>();

    /** Sampled keys whose TTL has not been asked, in the order met. */
    final Queue<Sighting> unasked = new ArrayDeque<>();

    long smallHits;
    Duration longestTtl = Duration.ZERO;

    Stock(String pattern, Role role, @Nullable Registration entry, Instant start) {
        this.pattern = pattern;
        this.role = role;
        this.entry = entry;
        deadlines = new Deadlines(start);
    }

    void add(Sighting key, boolean sampled, Instant now) {
        (key.valueMemory() > allocationFor(valueLimit()) ? big : ordinary).add(key, sampled);
        if (key.ttlAsked()) {
            addTtl(key, sampled, now);
        }
        if (sampled && key.memory() > 0 && key.valueMemory() <= SMALL_BYTES && smallHits++ < MOST_SMALL) {
            small.add(key);
        }
    }

    /** For a key that has been added. */
    void addTtl(Sighting key, boolean sampled, Instant now) {
        Instant deadline = key.deadline();
        (deadline == null ? endless : expiring).add(key, sampled);
        if (deadline != null) {
            Duration left = Duration.between(now, deadline);
            longestTtl = left.compareTo(longestTtl) > 0 ? left : longestTtl;
            Duration declared = declaredTtl();
            if (declared != null && (double) left.toSeconds() > TTL_SLACK * (double) declared.toSeconds() + 1) {
                overlong.add(key, sampled);
            }
            if (sampled) {
                deadlines.add(deadline, key.ref());
            }
        }
    }

    /** The sampled keys whose TTL is known. */
    long ttlHits() {
        return endless.hits() + expiring.hits();
    }

    /** How many keys each of those stands for, where each sampled key stands for {@code weight}. */
    double ttlWeight(double weight) {
        return ttlHits() == 0 ? weight : weight * (double) hits() / (double) ttlHits();
    }

    long count(Portion portion, double weight) {
        if (portion.equals(ordinary) || portion.equals(big)) {
            return portion.count(weight);
        }
        boolean allThatWereAsked = !unasked.isEmpty() && ttlHits() > 0 && portion.hits() == ttlHits();
        return allThatWereAsked ? keys(weight) : portion.count(ttlWeight(weight));
    }

    long hits() {
        return ordinary.hits() + big.hits();
    }

    long keys(double weight) {
        return ordinary.count(weight) + big.count(weight);
    }

    long memory(double weight) {
        return ordinary.memory(weight) + big.memory(weight);
    }

    Sighting largest() {
        return (big.isEmpty() ? ordinary : big).examples().get(0);
    }

    long valueLimit() {
        return entry == null ? USUAL_VALUE_LIMIT : Objects.requireNonNullElse(entry.maxValue(), USUAL_VALUE_LIMIT);
    }

    @Nullable
    Duration declaredTtl() {
        return entry == null ? null : entry.ttl();
    }

    @Nullable
    String owner() {
        return entry == null ? null : entry.owner();
    }

    /** The keys that a later sample would be unlikely to meet again, and that a finding or the pattern's row rests on. */
    Stream<KeyRef> witnesses() {
        boolean wantsTtl = role == Role.LOCK || declaredTtl() != null;
        return Stream.of(ordinary, big, overlong, wantsTtl ? endless : ordinary)
                .flatMap(portion -> portion.examples().stream())
                .map(Sighting::ref)
                .distinct();
    }

    /** Redis's allocator rounds a size up to a quarter of the power of two below it. */
    private static long allocationFor(long bytes) {
        long step = Math.max(16, Long.highestOneBit(bytes) / 4);
        return (bytes + step - 1) / step * step;
    }
}
