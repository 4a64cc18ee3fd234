package io.cachetriage.core.fix.guard;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.Access;
import io.cachetriage.core.fix.access.KeyVersion;
import io.cachetriage.core.fix.access.RedisStatus;
import io.cachetriage.core.fix.access.SqlReader;
import io.cachetriage.core.fix.evidence.JudgedKey;
import io.cachetriage.core.fix.plan.Caution;
import io.cachetriage.core.fix.plan.Cost;
import io.cachetriage.core.fix.plan.Load;
import io.cachetriage.core.fix.plan.Pace;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.fix.plan.Selection;
import io.cachetriage.core.target.Profile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** One preview in the making: what a remedy may read, and what it has found out. Nothing in it can write. */
public final class Preview {
    /** The reads a second that a database of unknown capacity is taken to have spare. */
    private static final double ASSUMED_SPARE = 100;

    private static final double LEAST_SHARE_OF_CAPACITY = 0.1;

    private final Profile profile;
    private final Access access;
    private final ServerStatus pulse;
    private final Load load;
    private final int mostKeys;
    private final long now;
    private final Scope scope;
    private final Groups groups;
    private final Set<Caution> cautions = EnumSet.noneOf(Caution.class);
    private final MemoryBudget memory;
    private boolean needsPrimary;

    Preview(Profile profile, Scope scope, Access access, ServerStatus pulse, Load load, int mostKeys) {
        this.scope = scope;
        this.profile = profile;
        this.access = access;
        this.pulse = pulse;
        this.load = load;
        this.mostKeys = mostKeys;
        this.now = access.cache().now();
        this.groups = new Groups(scope, now);
        this.memory = new MemoryBudget(pulse.cache());
    }

    public Profile profile() {
        return profile;
    }

    public Access access() {
        return access;
    }

    public RedisStatus server() {
        return pulse.cache();
    }

    public Load load() {
        return load;
    }

    public int mostKeys() {
        return mostKeys;
    }

    /** When the preview began, on the server's clock. */
    public long now() {
        return now;
    }

    public Scope scope() {
        return scope;
    }

    public Groups groups() {
        return groups;
    }

    public KeyFinder keys() {
        return new KeyFinder(access.cache(), mostKeys);
    }

    /** Each selected key once, with its verdict. A named key that does not exist is among them. */
    public List<JudgedKey> judge(Selection selection) {
        KeyJudge judge = new KeyJudge(scope, access.cache(), false);
        keys().forEach(
                        selection,
                        judge::add,
                        key -> groups.skip(key.text(), Reason.NAME_TOO_LONG, KeyVersion.NO_DEADLINE));
        List<JudgedKey> judged = new ArrayList<>(judge.judge());
        if (access.cache().readingRefreshesKeys() && judged.size() > ValueSample.FEWEST) {
            caution(Caution.VALUES_SAMPLED);
        }
        if (selection instanceof Selection.Matching) {
            // In the order of the journal's index, so that a batch changes few of its pages.
            judged.sort(Comparator.comparing(key -> key.key().latin1()));
        }
        return judged;
    }

    /** To the farther of the two servers. */
    public Duration roundTrip() {
        return pulse.roundTrip(access);
    }

    /** How long some keys take at a pace, or over this link if that is longer. */
    public Duration timeFor(int keys, Pace pace, int largestBatch, int roundTripsOfABatch) {
        Duration roundTrip = access.cache().roundTrip();
        long batches = (long) Math.ceil((double) keys / RateController.batch(pace.start(), largestBatch, roundTrip));
        return Collections.max(List.of(pace.timeFor(keys), roundTrip.multipliedBy(batches * roundTripsOfABatch)));
    }

    public SqlReader database() {
        SqlReader database = access.database();
        if (database == null) {
            throw new Failure(Problem.NEEDS_DATABASE);
        }
        return database;
    }

    /** For a fix that caches what the database says, which a lagging replica would get wrong. */
    public SqlReader primary() {
        if (database().pulse().readOnly()) {
            throw new Failure(Problem.DATABASE_IS_REPLICA);
        }
        needsPrimary = true;
        return database();
    }

    public void caution(Caution caution) {
        cautions.add(caution);
    }

    public MemoryBudget memory() {
        return memory;
    }

    /** Reads a second. A tenth of the capacity counts as spare even in an overload, which nothing could cure otherwise. */
    public double spare() {
        Integer capacity = profile.fixes().databaseCapacity();
        if (capacity == null) {
            return ASSUMED_SPARE;
        }
        return Math.max(
                LEAST_SHARE_OF_CAPACITY * capacity,
                capacity - Objects.requireNonNullElse(load.dbReadsPerSecond(), capacity / 2.0));
    }

    /** The pace of a fix whose every key costs the database a read. */
    public Pace databasePace() {
        Integer capacity = profile.fixes().databaseCapacity();
        if (capacity == null) {
            caution(Caution.NO_CAPACITY);
            return Pace.between(ASSUMED_SPARE / 4, ASSUMED_SPARE);
        }
        // Without a sight of the database's reads, nothing would say when to stop speeding up.
        return new Pace(
                LEAST_SHARE_OF_CAPACITY * capacity, spare(), load.dbReadsPerSecond() == null ? spare() : capacity);
    }

    public Cost cost(long dbQueries, long bytes, Pace pace, Duration time, Duration staleness) {
        return new Cost(dbQueries, spare(), bytes, memory.evictedShare(), pace, time, staleness);
    }

    List<Caution> cautions() {
        return List.copyOf(cautions);
    }

    boolean needsPrimary() {
        return needsPrimary;
    }
}
