package io.cachetriage.core.fix.guard;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.Access;
import io.cachetriage.core.fix.access.RedisStatus;
import io.cachetriage.core.fix.access.SqlReader;
import io.cachetriage.core.fix.plan.Caution;
import io.cachetriage.core.fix.plan.Cost;
import io.cachetriage.core.fix.plan.Load;
import io.cachetriage.core.fix.plan.Pace;
import io.cachetriage.core.target.Profile;
import java.time.Duration;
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

    public void requireMemory(long bytes) {
        if (bytes > 0) {
            MemoryBudget.require(pulse.cache(), bytes);
        }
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

    public Cost cost(long dbQueries, long memory, Pace pace, Duration time, Duration staleness) {
        return new Cost(dbQueries, spare(), memory, pace, time, staleness);
    }

    List<Caution> cautions() {
        return List.copyOf(cautions);
    }

    boolean needsPrimary() {
        return needsPrimary;
    }
}
