package io.cachetriage.core.survey;

import io.cachetriage.core.model.key.Redactor;
import io.cachetriage.core.model.sampling.NodeTraffic;
import io.cachetriage.core.registry.Registry;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Surveys one keyspace, again and again. A small sample finds a cliff but counts it badly, so a new cliff makes the
 * sample grow, and its count is then kept for as long as later samples agree with it. For one thread.
 */
public final class Surveyor {
    /** A count that rests on this many hits is off by under 6%, 19 times in 20. */
    private static final int HITS_FOR_A_CLIFF = 1_200;

    private static final int MOST_FOR_CLIFFS = 100_000;
    private static final int KEYS_BETWEEN_LOOKS = 5_000;

    /** However many the traffic would pay for, since each takes Redis's time too. */
    private static final int USUAL_TTLS = 1_500;

    /** For the keys that were seen being read, and for null markers. */
    private static final int MOST_QUESTIONS_KEPT_BACK = 700;

    // Cliffs that keep coming cannot keep the sample large.
    private static final double MOST_CREDIT = 3 * MOST_FOR_CLIFFS;
    private static final double CREDIT_A_SECOND = 500;

    /** This close, a cliff can no longer be told from turnover. */
    private static final int IMMINENT_SECONDS = 5;

    private final Effort effort;
    private final Redactor redactor;
    private final InstantSource clock;
    private final TtlSample ttls = new TtlSample();
    private List<KeyRef> witnesses = List.of();
    private List<Clump> former = List.of();
    private List<Clump> counted = List.of();
    private double credit = MOST_CREDIT;
    private Instant creditedAt;
    private boolean unsettled;

    public Surveyor(Effort effort, Redactor redactor, InstantSource clock) {
        this.effort = effort;
        this.redactor = redactor;
        this.clock = clock;
        creditedAt = clock.instant();
    }

    /** Whether the last survey left out a cliff that was still being written, so that another should follow soon. */
    public boolean unsettled() {
        return unsettled;
    }

    /** For when deadlines are known to have been changed. */
    public void forgetCliffs() {
        counted = List.of();
        ttls.forget();
    }

    /** The traffic is by node. The capacity is the reads a second that the database can take. */
    public KeyReport survey(
            Keyspace keyspace,
            Supplier<Map<String, NodeTraffic>> nodes,
            Registry registry,
            @Nullable Integer capacity) {
        // If this survey fails, it may be for a witness that has moved to another node.
        List<KeyRef> called = witnesses;
        witnesses = List.of();
        long keysBefore = keyspace.begin().keys();
        Census census = sample(keyspace, keysBefore, registry, called);
        Traffic traffic = new Traffic(nodes.get(), census.grouping);
        ttls.fill(keyspace, census, traffic, Math.min(USUAL_TTLS, questionsForTtls(keyspace)), clock);
        Cliffs weigher = new Cliffs(keyspace, census, traffic, capacity);
        List<Clump> kept =
                counted.stream().filter(clump -> stillHolds(clump, census)).toList();
        long growth = keyspace.extent().keys() - keysBefore;
        Predicate<Cliff> due = cliff -> weigher.alarms(cliff)
                && (kept.contains(cliff.clump()) || !beingWritten(cliff.clump(), traffic, growth));
        List<Cliff> cliffs = cliffs(census, kept, weigher);
        while (cliffs.stream()
                        .filter(due)
                        .map(Cliff::clump)
                        .anyMatch(clump -> clump.hits() < HITS_FOR_A_CLIFF && !kept.contains(clump))
                && (askMore(keyspace, census, traffic) || widen(keyspace, census))) {
            askMore(keyspace, census, traffic);
            cliffs = cliffs(census, kept, weigher);
        }
        List<Cliff> alarms = cliffs.stream().filter(due).toList();
        unsettled = cliffs.stream().filter(weigher::alarms).count() > alarms.size();
        former = cliffs.stream().map(Cliff::clump).toList();
        counted = alarms.stream().map(Cliff::clump).toList();
        census.callWitnesses(keyspace, clock.instant());
        KeyReport report = new Reporter(
                        keyspace, census, traffic, clock.instant().truncatedTo(ChronoUnit.MILLIS))
                .report(cliffs, alarms.stream().map(weigher::finding).toList());
        witnesses = census.witnesses();
        return report;
    }

    private Census sample(Keyspace keyspace, long keys, Registry registry, List<KeyRef> called) {
        boolean whole = keys <= effort.whole();
        if (whole) {
            keyspace.rewind();
        }
        // A keyspace may grow under a walk.
        long most = whole ? 2 * effort.whole() : effort.sample();
        Instant start = clock.instant();
        Instant end = start.plus(effort.longest());
        Census census = new Census(new Grouping(registry, redactor), start, called);
        census.add(keyspace.next(effort.keysPerSecond()), keyspace.extent().keys(), clock.instant());
        walk(keyspace, census, most, effort.keysPerSecond(), end);
        return census;
    }

    private void walk(Keyspace keyspace, Census census, long most, int keysPerSecond, Instant end) {
        while (!census.whole()
                && census.passed() < most
                && !emptied(keyspace)
                && clock.instant().isBefore(end)) {
            Keyspace.Step step = keyspace.next(keysPerSecond);
            census.add(step, keyspace.extent().keys(), clock.instant());
        }
    }

    private static boolean emptied(Keyspace keyspace) {
        return keyspace.extent().keys() == 0;
    }

    /** For a cliff that needs counting. False if no further TTL became known. */
    private boolean askMore(Keyspace keyspace, Census census, Traffic traffic) {
        int questions = keyspace.questionsLeft() - MOST_QUESTIONS_KEPT_BACK;
        long before = knownTtls(census);
        if (questions > 0) {
            ttls.fill(keyspace, census, traffic, questions, clock);
        }
        return knownTtls(census) > before;
    }

    private static long knownTtls(Census census) {
        return census.stocks().stream().mapToLong(Stock::ttlHits).sum();
    }

    private static int questionsForTtls(Keyspace keyspace) {
        int left = keyspace.questionsLeft();
        return left - Math.min(left / 3, MOST_QUESTIONS_KEPT_BACK);
    }

    /** False if the sample may not grow. */
    private boolean widen(Keyspace keyspace, Census census) {
        Instant now = clock.instant();
        credit = Math.min(
                MOST_CREDIT,
                credit
                        + CREDIT_A_SECOND
                                * Math.max(0, Duration.between(creditedAt, now).toMillis())
                                / 1e3);
        creditedAt = now;
        long before = census.passed();
        long most = Math.min(before + KEYS_BETWEEN_LOOKS, Math.min(MOST_FOR_CLIFFS, census.keys()));
        if (credit >= KEYS_BETWEEN_LOOKS && questionsForTtls(keyspace) >= KEYS_BETWEEN_LOOKS / 2) {
            walk(
                    keyspace,
                    census,
                    most,
                    effort.keysPerSecondForCliff(),
                    census.start.plus(effort.longest().multipliedBy(2)));
        }
        credit -= (double) (census.passed() - before);
        return census.passed() > before;
    }

    private List<Cliff> cliffs(Census census, List<Clump> kept, Cliffs weigher) {
        Instant now = clock.instant();
        Stream<Clump> found = census.stocks().stream()
                .flatMap(stock -> Clumps.in(stock, stock.ttlWeight(census.weight()), now).stream())
                .filter(clump -> kept.stream().noneMatch(clump::overlaps));
        return Stream.concat(kept.stream(), found).map(weigher::weigh).toList();
    }

    private boolean stillHolds(Clump clump, Census census) {
        Stock stock = census.stock(clump.pattern());
        long ahead = clump.from() - clock.instant().getEpochSecond();
        return stock != null
                && ahead > 0
                && (!census.whole() || ahead <= IMMINENT_SECONDS)
                && clump.agreesWith(stock.deadlines, stock.ttlWeight(census.weight()));
    }

    /** The keys of a writer that has just begun look like a cliff, and a cliff that is half written is counted short. */
    private boolean beingWritten(Clump clump, Traffic traffic, long growth) {
        boolean atItsEdge = clump.last()
                && traffic.mostWrites(clump.pattern())
                        >= 0.3 * clump.keys() / clump.perSecond().size();
        return (atItsEdge || (double) growth > 0.05 * clump.keys())
                && former.stream().noneMatch(clump::resembles);
    }
}
