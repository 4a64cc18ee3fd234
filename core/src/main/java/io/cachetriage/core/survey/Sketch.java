package io.cachetriage.core.survey;

import io.cachetriage.core.fix.plan.FixRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A finding in the making. */
final class Sketch {
    private final Ground ground;
    private final String prefix;
    private final @Nullable String owner;
    private final long count;
    private final Map<Measure, Double> figures = new EnumMap<>(Measure.class);
    private List<String> keys = List.of();
    private @Nullable Instant at;
    private @Nullable FixRequest fix;

    Sketch(Ground ground, String prefix, @Nullable String owner, long count) {
        this.ground = ground;
        this.prefix = prefix;
        this.owner = owner;
        this.count = count;
    }

    Sketch(Ground ground, Stock stock, long count) {
        this(ground, stock.pattern, stock.owner(), count);
    }

    /** About a portion of a pattern's keys, with its examples. */
    static Sketch of(Ground ground, Stock stock, Portion portion, Census census) {
        return new Sketch(ground, stock, stock.count(portion, census.weight()))
                .keys(portion.examples().stream().map(Sighting::ref), census.grouping);
    }

    /** About all of a pattern's keys. */
    static Sketch of(Ground ground, Stock stock, Census census) {
        return new Sketch(ground, stock, stock.keys(census.weight()))
                .keys(Stream.of(stock.largest().ref()), census.grouping);
    }

    Sketch keys(Stream<KeyRef> examples, Grouping grouping) {
        keys = examples.map(example -> grouping.shown(example.key())).distinct().toList();
        return this;
    }

    Sketch at(Instant when) {
        at = when;
        return this;
    }

    Sketch fix(@Nullable FixRequest request) {
        fix = request;
        return this;
    }

    /** Bytes are exact, and the rest are estimates. */
    Sketch with(Measure measure, @Nullable Number value) {
        if (value != null) {
            figures.put(measure, value instanceof Double estimate ? Rounded.of(estimate) : value.doubleValue());
        }
        return this;
    }

    Sketch withTime(Measure measure, @Nullable Duration time) {
        if (time != null) {
            figures.put(
                    measure,
                    time.toSeconds() >= 10
                            ? (double) Math.round(time.toMillis() / 1e3)
                            : Rounded.of(time.toNanos() / 1e9));
        }
        return this;
    }

    KeyFinding finding() {
        return new KeyFinding(
                ground.type(), prefix, owner, keys, count, at, fix, ground, Collections.unmodifiableMap(figures));
    }
}
