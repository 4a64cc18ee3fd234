package io.cachetriage.core.fix.kinds.shield;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.access.KeyVersion;
import io.cachetriage.core.fix.access.SqlReader;
import io.cachetriage.core.fix.access.Value;
import io.cachetriage.core.fix.guard.Groups;
import io.cachetriage.core.fix.guard.Pause;
import io.cachetriage.core.fix.guard.Preview;
import io.cachetriage.core.fix.guard.Proposal;
import io.cachetriage.core.fix.guard.Steps;
import io.cachetriage.core.fix.kinds.CachedExamples;
import io.cachetriage.core.fix.kinds.Ttls;
import io.cachetriage.core.fix.kinds.TwoPhaseCacheWrite;
import io.cachetriage.core.fix.plan.Caution;
import io.cachetriage.core.fix.plan.Defence;
import io.cachetriage.core.fix.plan.FixKind;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.KeyGroup;
import io.cachetriage.core.fix.plan.Pace;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.key.KeySpelling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Writes the application's null marker for repeated ids that the database confirms absent. */
public final class ShieldFix {
    private static final int MOST_IDS = 500;
    private static final int FEWEST_READS = 3;
    private static final int BATCH = 20;

    /** Whether it is still the primary (twice), the transactions, the write and the extension. */
    private static final int ROUND_TRIPS_OF_A_BATCH = 9;

    private record Item(String id, Bytes markerKey) {}

    private final MarkerRecipe markers;
    private final Duration ttl;
    private final List<Item> items = new ArrayList<>();

    private ShieldFix(MarkerRecipe markers, Duration ttl) {
        this.markers = markers;
        this.ttl = ttl;
    }

    public static Proposal propose(FixRequest.Shield request, Preview preview) {
        ShieldFix shield = new ShieldFix(
                MarkerRecipe.of(request.recipe()),
                Ttls.checked("ttl", request.ttl(), Ttls.SHORTEST, FixRequest.Shield.LONGEST_TTL));
        if (request.ids().size() > MOST_IDS) {
            throw new Failure(Problem.NUMBER_OUT_OF_RANGE, "ids", 1, MOST_IDS);
        }
        Pace pace = preview.databasePace();
        int unrepeated = shield.choose(request.ids(), pace, preview);

        int lookups = 2 * shield.items.size();
        Pace halved = new Pace(pace.floor() / 2, pace.start() / 2, pace.ceiling() / 2);
        Defence defence = unrepeated > shield.items.size()
                ? Defences.of(
                        shield.markers.key().literals().get(0),
                        List.of(shield.markers.lookup().fill(column -> "0")),
                        preview)
                : null;
        return new Proposal(
                FixKind.SHIELD,
                request.recipe().markerKey(),
                preview.cost(lookups, preview.memory().taken(), halved, shield.time(pace, preview), shield.ttl),
                shield::run,
                null,
                null,
                defence);
    }

    /** Returns how many absent keys were passed over because they are not asked for again. */
    private int choose(List<String> namedIds, Pace pace, Preview preview) {
        CachedExamples neighbours = CachedExamples.of(markers.key(), preview);
        List<KeyState> seen = markers.check(neighbours, pace, preview);
        Map<Bytes, Integer> sample = preview.access().cache().sampleReads();
        if (sample == null && namedIds.isEmpty()) {
            throw new Failure(Problem.CANNOT_SAMPLE);
        } else if (sample == null) {
            preview.caution(Caution.REPEATS_NOT_SEEN);
        }
        Map<String, Integer> reads = new HashMap<>();
        Map<String, Bytes> readKeys = new HashMap<>();
        Objects.requireNonNullElse(sample, Map.<Bytes, Integer>of())
                .forEach((key, count) -> markers.key().variablePart(key.text()).ifPresent(id -> {
                    reads.merge(id, count, Integer::sum);
                    readKeys.put(id, key);
                }));
        List<String> ids = (namedIds.isEmpty() ? reads.keySet() : namedIds)
                .stream()
                        .distinct()
                        .sorted(Comparator.comparing(id -> -reads.getOrDefault(id, 0)))
                        .toList();
        KeySpelling spelling = new CachedExamples(seen)
                .spelling()
                .or(neighbours::spelling)
                .or(() -> CachedExamples.commonest(
                        readKeys.values().stream().flatMap(key -> KeySpelling.of(key).stream())))
                .orElse(KeySpelling.PLAIN);
        List<KeyState> states = preview.keys()
                .locate(ids.stream().map(id -> markers.key().fill(column -> id)).toList(), Depth.NONE);
        int unrepeated = 0;
        int lookups = 0;
        for (int i = 0; i < ids.size(); i++) {
            String id = ids.get(i);
            if (states.get(i).exists()) {
                if (!namedIds.isEmpty()) {
                    preview.groups().skip(states.get(i), Reason.ALREADY_CACHED);
                }
            } else if (sample != null && reads.getOrDefault(id, 0) < FEWEST_READS) {
                unrepeated++;
                preview.groups().skip(states.get(i), Reason.NOT_REPEATED);
            } else if (lookups++ < MOST_IDS) {
                Pause.of(pace.timeFor(1));
                consider(id, spelling, preview);
            }
        }
        preview.keys().requireWithinCap(items.size());
        return unrepeated;
    }

    private void consider(String id, KeySpelling spelling, Preview preview) {
        String name = markers.markerKey().fill(column -> id);
        Groups groups = preview.groups();
        Reason protection = preview.scope().protection(name);
        Bytes key = spelling.spell(name)
                .filter(spelt -> !id.contains("\\x") && !id.contains("\uFFFD"))
                .orElse(null);
        if (protection != null && protection != Reason.NULL_MARKER) {
            groups.skip(name, protection, KeyVersion.MISSING);
        } else if (key == null) {
            groups.skip(name, Reason.UNUSABLE_ROW, KeyVersion.MISSING);
        } else if (!markers.sharesKey()
                && preview.keys().inspect(List.of(key), Depth.NONE).get(0).exists()) {
            groups.skip(name, Reason.ALREADY_CACHED, KeyVersion.MISSING);
        } else if (preview.database().finds(markers.lookup(), id)) {
            groups.skip(name, Reason.ROW_EXISTS, KeyVersion.MISSING);
        } else if (!preview.memory().take(TwoPhaseCacheWrite.memory(key, markers.marker()))) {
            groups.skip(name, Reason.OVER_MEMORY_SHARE, KeyVersion.MISSING);
        } else {
            groups.change(name, KeyGroup.State.ABSENT, groups.state(preview.now() + ttl.toMillis(), markers.marker()));
            items.add(new Item(id, key));
        }
    }

    private Duration time(Pace pace, Preview preview) {
        if (items.isEmpty()) {
            return Duration.ZERO;
        }
        int lookups = 2 * items.size();
        Duration waiting =
                preview.roundTrip().multipliedBy(lookups + ROUND_TRIPS_OF_A_BATCH * (1L + items.size() / BATCH));
        return Collections.max(List.of(pace.timeFor(lookups), waiting)).plus(TwoPhaseCacheWrite.leastWait(preview));
    }

    private void run(Steps steps) {
        Map<Bytes, String> ids = items.stream().collect(Collectors.toMap(Item::markerKey, Item::id));
        TwoPhaseCacheWrite.Confirmation stillAbsent = () -> {
            SqlReader database = steps.primary();
            return created -> !database.finds(markers.lookup(), Objects.requireNonNull(ids.get(created.key())));
        };
        try (TwoPhaseCacheWrite writes = new TwoPhaseCacheWrite(
                steps,
                Collections.min(List.of(ttl, TwoPhaseCacheWrite.SHORT_TTL)),
                stillAbsent,
                Reason.ROW_EXISTS,
                key -> ttl.toMillis())) {
            steps.inBatches(items, () -> BATCH, batch -> {
                SqlReader database = steps.primary();
                Map<Bytes, Value> absent = new LinkedHashMap<>();
                for (Item item : batch) {
                    if (database.finds(markers.lookup(), item.id())) {
                        steps.count(Reason.ROW_EXISTS, 1);
                    } else {
                        absent.put(item.markerKey(), markers.marker());
                    }
                }
                steps.count(Reason.ALREADY_CACHED, writes.write(absent).size());
                writes.confirmReady();
            });
            writes.confirmAll();
        }
    }
}
