package io.cachetriage.core.fix.guard;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.Access;
import io.cachetriage.core.fix.access.DatabaseStatus;
import io.cachetriage.core.fix.access.RedisStatus;
import io.cachetriage.core.fix.access.Servers;
import io.cachetriage.core.fix.access.WriteAccess;
import io.cachetriage.core.fix.evidence.FamilyRules;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.core.fix.journal.Journal;
import io.cachetriage.core.fix.plan.Load;
import io.cachetriage.core.fix.plan.Plan;
import io.cachetriage.core.model.observation.RecentMap;
import io.cachetriage.core.model.recipe.Writes;
import io.cachetriage.core.registry.RegistryMistake;
import io.cachetriage.core.target.Address;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.target.Target;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** The one way from a request to a write: a preview, then an approval for that very plan, then the journal. */
public final class Guard {
    /** Each may hold its keys and rows. */
    private static final int MOST_PLANS = 2;

    private static final int ID_BYTES = 4;

    private record Pending(
            Plan plan,
            Target target,
            FamilyRules rules,
            Consumer<Steps> work,
            ServerStatus pulse,
            boolean needsPrimary) {}

    private final Servers servers;
    private final Journal journal;
    private final Timing timing;
    private final InstantSource clock;
    private final String who;
    private final Map<String, Pending> pending = Collections.synchronizedMap(new RecentMap<>(MOST_PLANS));

    public Guard(Servers servers, Journal journal, Timing timing, InstantSource clock, String who) {
        this.servers = servers;
        this.journal = journal;
        this.timing = timing;
        this.clock = clock;
        this.who = who;
    }

    /** How the journal names a profile's Redis. */
    public static String target(Profile profile) {
        Address redis = profile.target().redis();
        return profile.target().redisName() + "/" + Integer.parseInt(Objects.requireNonNullElse(redis.database(), "0"));
    }

    /** Looks at the servers for something that is no plan. */
    public <T> T read(Profile profile, Function<Preview, T> reading) {
        try (Access access = servers.read(profile)) {
            return reading.apply(new Preview(
                    profile,
                    new Scope(new FamilyRules(servers.registry(profile), Set.of())),
                    access,
                    ServerStatus.of(access),
                    Load.UNKNOWN,
                    Plan.USUAL_MOST_KEYS));
        }
    }

    /** The refilled patterns are those that a running watch has seen to be cache. */
    public Plan preview(Profile profile, Set<String> refilled, int mostKeys, Function<Preview, Proposal> remedy) {
        if (mostKeys < 1 || mostKeys > Plan.HIGHEST_MOST_KEYS) {
            throw new Failure(Problem.NUMBER_OUT_OF_RANGE, "max-keys", 1, Plan.HIGHEST_MOST_KEYS);
        }
        FamilyRules rules = new FamilyRules(servers.registry(profile), refilled);
        try (Access access = servers.read(profile)) {
            ServerStatus first = ServerStatus.of(access);
            requireWritable(access, first.cache());
            Pause.of(timing.before());
            ServerStatus second = ServerStatus.of(access);
            Preview preview = new Preview(profile, new Scope(rules), access, second, second.loadSince(first), mostKeys);
            Proposal proposal = remedy.apply(preview);
            Plan plan = new Plan(
                    newId(),
                    proposal.kind(),
                    proposal.subject(),
                    target(profile),
                    profile.name(),
                    profile.fixes().writes(),
                    clock.instant().plus(timing.planLifetime()),
                    preview.groups().list(),
                    preview.load(),
                    proposal.cost(),
                    proposal.expiries(),
                    proposal.endsAt(),
                    proposal.defence(),
                    preview.cautions());
            pending.put(
                    plan.id(),
                    new Pending(
                            plan,
                            profile.target(),
                            rules,
                            proposal.work(),
                            ServerStatus.of(access),
                            preview.needsPrimary()));
            return plan;
        }
    }

    public Runner apply(Profile profile, Plan plan, String typedName) {
        requireAllowed(profile, typedName);
        Pending approved = pending.get(plan.id());
        if (approved == null || !approved.plan().equals(plan) || clock.instant().isAfter(plan.validUntil())) {
            throw new Failure(Problem.PLAN_TOO_OLD);
        }
        if (!approved.target().equals(profile.target())) {
            throw new Failure(Problem.SERVER_CHANGED);
        }
        if (!approved.rules()
                .registry()
                .entries()
                .equals(servers.registry(profile).entries())) {
            throw new Failure(RegistryMistake.REGISTRY_CHANGED_SINCE_PREVIEW);
        }
        WriteAccess access = servers.write(profile);
        try {
            ServerStatus pulse = ServerStatus.of(access);
            requireSameServers(approved, pulse);
            requireWritable(access, pulse.cache());
            // The time that the operator took is a longer measurement than the preview's.
            Load before = pulse.since(approved.pulse()).compareTo(timing.after()) > 0
                    ? pulse.loadSince(approved.pulse())
                    : plan.now();
            FixEntry entry = new FixEntry(
                    plan.id(),
                    plan.kind(),
                    plan.subject(),
                    who,
                    plan.target(),
                    clock.instant(),
                    null,
                    FixEntry.State.RUNNING,
                    plan.tally(),
                    null,
                    before,
                    Load.UNKNOWN);
            journal.begin(entry, plan, pulse.cache().server());
            pending.remove(plan.id());
            RateController governor =
                    new RateController(plan.cost().pace(), profile.fixes().databaseCapacity());
            return Runner.start(
                    new Steps(
                            entry,
                            new Scope(approved.rules()),
                            access,
                            () -> servers.read(profile),
                            journal,
                            governor,
                            pulse,
                            timing),
                    approved.work(),
                    access,
                    journal,
                    timing,
                    clock);
        } catch (RuntimeException refused) {
            access.close();
            throw refused;
        }
    }

    private static void requireAllowed(Profile profile, String typedName) {
        Writes writes = profile.fixes().writes();
        if (writes == Writes.NEVER) {
            throw new Failure(Problem.WRITES_OFF, profile.name());
        }
        if (writes == Writes.TYPED && !typedName.strip().equals(profile.name())) {
            throw new Failure(Problem.NAME_NOT_TYPED, profile.name());
        }
    }

    private static void requireWritable(Access access, RedisStatus cache) {
        if (!cache.primary()) {
            throw new Failure(Problem.REDIS_IS_REPLICA);
        }
        if (!access.cache().allowsCompareAndSet()) {
            throw new Failure(Problem.NO_ATOMIC_WRITES);
        }
    }

    private static void requireSameServers(Pending approved, ServerStatus now) {
        DatabaseStatus before = approved.pulse().database();
        DatabaseStatus after = now.database();
        boolean samePrimary =
                before != null && after != null && before.server().equals(after.server()) && !after.readOnly();
        if (!approved.pulse().cache().server().equals(now.cache().server())
                || (approved.needsPrimary() && !samePrimary)) {
            throw new Failure(Problem.SERVER_CHANGED);
        }
    }

    private static String newId() {
        byte[] id = new byte[ID_BYTES];
        new SecureRandom().nextBytes(id);
        return HexFormat.of().formatHex(id);
    }
}
