package io.cachetriage.core.survey;

import io.cachetriage.core.fix.Offers;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.Selection;
import io.cachetriage.core.model.key.KeySpelling;
import io.cachetriage.core.model.sampling.NodeTraffic;
import io.cachetriage.core.registry.Role;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The most read keys with their deadlines, and those among them whose expiry would start a stampede. */
record HotKeys(List<HotKey> keys, List<KeyFinding> findings) {
    private static final int MOST = 10;
    private static final double FEWEST_READS_LISTED = 1;
    private static final double FEWEST_READS = 10;
    private static final double LEAST_SHARE = 0.05;
    private static final double READS_AT_ANY_SHARE = 100;
    private static final Duration NOTICE = Duration.ofMinutes(10);
    private static final Duration RENEWAL = Duration.ofMinutes(30);

    static HotKeys of(Keyspace keyspace, Traffic traffic, Grouping grouping, Instant now) {
        Map<KeyRef, NodeTraffic.Hot> seen = new HashMap<>();
        traffic.nodes()
                .forEach((node, own) -> own.hottest().forEach(hot -> seen.put(new KeyRef(node, hot.key()), hot)));
        List<Map.Entry<KeyRef, NodeTraffic.Hot>> hottest = seen.entrySet().stream()
                .filter(entry -> entry.getValue().reads() >= FEWEST_READS_LISTED)
                .sorted(Comparator.comparingDouble(entry -> -entry.getValue().reads()))
                .limit(MOST)
                .toList();
        Map<KeyRef, Sighting> found = new HashMap<>();
        keyspace.lookUp(hottest.stream().map(Map.Entry::getKey).toList()).forEach(key -> found.put(key.ref(), key));
        List<HotKey> keys = new ArrayList<>();
        List<KeyFinding> findings = new ArrayList<>();
        for (Map.Entry<KeyRef, NodeTraffic.Hot> entry : hottest) {
            Sighting sighting = found.get(entry.getKey());
            HotKey key = describe(entry.getValue(), sighting == null ? null : sighting.deadline(), traffic, grouping);
            keys.add(key);
            Instant deadline = key.expiresAt();
            if (deadline != null
                    && deadline.isBefore(now.plus(NOTICE))
                    && isHot(key)
                    && grouping.registry().role(key.pattern()) == Role.CACHE) {
                findings.add(expiring(key, entry.getKey(), deadline, grouping));
            }
        }
        return new HotKeys(List.copyOf(keys), findings);
    }

    private static HotKey describe(
            NodeTraffic.Hot hot, @Nullable Instant deadline, Traffic traffic, Grouping grouping) {
        String name = hot.key().text();
        String pattern = grouping.pattern(name);
        return new HotKey(
                grouping.shown(hot.key()),
                pattern,
                grouping.registry().owner(name),
                Rounded.of(hot.reads()),
                Rounded.of(hot.reads() / Math.max(hot.reads(), traffic.reads())),
                deadline,
                hot.rebuild() == null ? traffic.of(pattern).rebuild() : hot.rebuild());
    }

    private static boolean isHot(HotKey key) {
        return key.reads() >= READS_AT_ANY_SHARE || (key.reads() >= FEWEST_READS && key.share() >= LEAST_SHARE);
    }

    private static KeyFinding expiring(HotKey key, KeyRef real, Instant deadline, Grouping grouping) {
        boolean nameable = KeySpelling.of(real.key()).isPresent();
        return new Sketch(Ground.HOT_KEY, key.pattern(), key.owner(), 1)
                .keys(Stream.of(real), grouping)
                .at(deadline)
                .fix(
                        nameable
                                ? new FixRequest.Renew(
                                        new Selection.Named(List.of(real.key().text())), RENEWAL)
                                : Offers.forHotKey(key.key()))
                .with(Measure.READS, key.reads())
                .with(Measure.SHARE, key.share())
                .withTime(Measure.REBUILD, key.rebuild())
                .finding();
    }
}
