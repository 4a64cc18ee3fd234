package io.cachetriage.core.survey;

import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.key.KeyRole;
import io.cachetriage.core.model.key.NullMarkers;
import io.cachetriage.core.model.sampling.Flow;
import io.cachetriage.core.registry.Role;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts null markers, from their names or from a few of each pattern's smallest values. */
final class NullMarkerCheck {
    private static final int MOST_PATTERNS = 8;
    private static final int FEWEST = 10;
    private static final int FEWEST_READ = 4;
    private static final int MOST_TIMED = 8;

    /** Its type, its start and its TTL. */
    private static final int QUESTIONS_A_VALUE = 3;

    private static final long MANY = 1_000;
    private static final double MANY_SHARE = 0.2;
    private static final long MANY_AT_ANY_SHARE = 10_000;
    private static final Duration LONGEST_TTL = Duration.ofSeconds(60);
    private static final Duration TTL_SLACK = Duration.ofSeconds(30);
    private static final Pattern SHOWABLE = Pattern.compile("[ -~]{0,24}");

    private final Keyspace keyspace;
    private final Census census;
    private final Map<String, String> texts = new HashMap<>();
    private final List<KeyFinding> findings = new ArrayList<>();
    private boolean unread;

    NullMarkerCheck(Keyspace keyspace, Census census, Traffic traffic, Instant now) {
        this.keyspace = keyspace;
        this.census = census;
        census.stocks().stream()
                .filter(stock -> stock.role == Role.CACHE && (double) stock.smallHits * census.weight() >= FEWEST)
                .sorted(Comparator.comparingLong(stock -> -stock.smallHits))
                .limit(MOST_PATTERNS)
                .forEach(stock -> check(stock, traffic.of(stock.pattern), now));
    }

    List<KeyFinding> findings() {
        return findings;
    }

    @Nullable
    String text(String pattern) {
        return texts.get(pattern);
    }

    Stream<Gap> gaps() {
        return unread ? Stream.of(Gap.VALUES_UNREAD) : Stream.of();
    }

    private void check(Stock stock, Flow flow, Instant now) {
        if (KeyRole.ofName(stock.pattern) == KeyRole.NULL_MARKER) {
            judge(stock, stock.small, stock.small.size(), now);
            return;
        }
        List<Sighting> read =
                stock.small.subList(0, Math.min(stock.small.size(), keyspace.questionsLeft() / QUESTIONS_A_VALUE));
        Map<KeyRef, Bytes> values = read.size() < Math.min(FEWEST_READ, stock.small.size())
                ? null
                : keyspace.starts(read.stream().map(Sighting::ref).toList(), NullMarkers.LONGEST + 1);
        if (values != null) {
            List<Sighting> markers = read.stream()
                    .filter(key -> isMarker(stock, values.get(key.ref())))
                    .toList();
            if (markers.size() < read.size() || !holdsOnlyEmptyObjects(stock)) {
                judge(stock, markers, read.size(), now);
            }
            return;
        }
        // Beside larger values, the small ones of a pattern that is known to have markers are those markers.
        boolean known = flow.markers() > 0 || (stock.entry != null && stock.entry.nullMarker() != null);
        if (known && stock.smallHits < stock.hits()) {
            judge(stock, stock.small, stock.small.size(), now);
        } else {
            unread = true;
        }
    }

    /** With no other value beside them, serialised empty lists are the data itself, as Django's lists of a page's headers are. */
    private boolean holdsOnlyEmptyObjects(Stock stock) {
        return stock.smallHits == stock.hits()
                && !texts.containsKey(stock.pattern)
                && (stock.entry == null || stock.entry.nullMarker() == null);
    }

    private boolean isMarker(Stock stock, @Nullable Bytes value) {
        if (value == null) {
            return false;
        }
        String declared = stock.entry == null ? null : stock.entry.nullMarker();
        boolean wellKnown = NullMarkers.isMarker(value.array());
        if (wellKnown && SHOWABLE.matcher(value.latin1()).matches()) {
            texts.putIfAbsent(stock.pattern, value.latin1());
        }
        return declared == null ? wellKnown : declared.equals(value.text());
    }

    /** The markers are those among so many of the pattern's small keys. */
    private void judge(Stock stock, List<Sighting> markers, int among, Instant now) {
        double each = (double) stock.smallHits * census.weight() / among;
        long count = Math.round(each * markers.size());
        double share = Math.min(1, (double) count / Math.max(1, census.keys()));
        Instant latest = now.plus(LONGEST_TTL).plus(TTL_SLACK);
        List<Sighting> timed = markers.stream().allMatch(Sighting::ttlAsked)
                ? markers
                : keyspace.lookUp(
                        markers.stream().map(Sighting::ref).limit(MOST_TIMED).toList());
        double eachTimed = (double) count / Math.max(1, timed.size());
        List<Sighting> lasting = timed.stream()
                .filter(key -> key.deadline() == null || key.deadline().isAfter(latest))
                .toList();
        if (count >= MANY_AT_ANY_SHARE || (count >= MANY && share >= MANY_SHARE)) {
            findings.add(sketch(Ground.MARKERS_MANY, stock, count, markers)
                    .with(Measure.SHARE, share)
                    .finding());
        } else if (eachTimed * lasting.size() >= FEWEST) {
            findings.add(sketch(Ground.MARKERS_LONG_LIVED, stock, Math.round(eachTimed * lasting.size()), lasting)
                    .withTime(Measure.TTL_LIMIT, LONGEST_TTL)
                    .finding());
        }
    }

    private Sketch sketch(Ground ground, Stock stock, long count, List<Sighting> examples) {
        return new Sketch(ground, stock, count).keys(examples.stream().limit(3).map(Sighting::ref), census.grouping);
    }
}
