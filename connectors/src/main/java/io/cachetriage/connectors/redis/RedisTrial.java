package io.cachetriage.connectors.redis;

import io.cachetriage.connectors.net.Route;
import io.cachetriage.core.doctor.Ability;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.target.Address;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the commands that a login lacks without running one. Redis checks a command as it is queued after MULTI, and
 * the connection is closed before any EXEC.
 */
public final class RedisTrial {
    private static final Wire.Name MULTI = Wire.Name.of("multi");

    private final Address address;
    private final RedisClients clients;
    private boolean knowsExpireTime;
    private boolean knowsNoTouch;

    public RedisTrial(Address address, Route route) {
        this.address = address;
        clients = new RedisClients(route);
    }

    /** What any of the primaries denies to fixes. Each node has an ACL of its own. */
    public Map<Ability, List<String>> denied() {
        return onEveryPrimary(this::tryAll);
    }

    /** What any of them denies of the further commands for watching. These are run, since watching needs no MULTI. */
    public Map<Ability, List<String>> deniedForWatching() {
        return onEveryPrimary((wire, key, denied) -> Arrays.stream(Ability.values())
                .filter(Ability::watchingOnly)
                .forEach(ability -> ability.commands().stream()
                        .filter(command -> !wire.allows(call(command, key)))
                        .forEach(denied.computeIfAbsent(ability, unused -> new LinkedHashSet<>())::add)));
    }

    private interface NodeTrial {
        void run(Wire wire, String key, Map<Ability, Set<String>> denied);
    }

    private Map<Ability, List<String>> onEveryPrimary(NodeTrial trial) {
        Map<Ability, Set<String>> denied = new EnumMap<>(Ability.class);
        try (Roster roster = Primaries.roster(address, clients)) {
            for (Member member : Primaries.members(address, roster)) {
                try (Wire wire = Wire.open(member.address(), clients)) {
                    trial.run(wire, RedisCache.probeKey(member), denied);
                }
            }
        }
        Map<Ability, List<String>> lists = new EnumMap<>(Ability.class);
        denied.forEach((ability, commands) -> lists.put(ability, List.copyOf(commands)));
        return lists;
    }

    /** Whether an ACL can name PEXPIRETIME. A command that is denied cannot be told from one that is unknown. */
    public boolean knowsExpireTime() {
        return knowsExpireTime;
    }

    public boolean knowsNoTouch() {
        return knowsNoTouch;
    }

    private void tryAll(Wire wire, String key, Map<Ability, Set<String>> denied) {
        Info info = wire.info();
        knowsExpireTime = info.text("redis_version").matches("(?:[7-9]|[1-9][0-9])\\..*");
        knowsNoTouch = RedisCache.knowsNoTouch(info);
        if (info.isReplica()) {
            throw new Failure(Problem.REDIS_IS_REPLICA);
        }
        boolean transactions = WatchedWrites.isAllowed(wire, key);
        if (!wire.allows(MULTI.with())) {
            throw new Failure(Problem.TRIAL_DENIED);
        }
        for (Ability ability : Ability.values()) {
            if (ability.watchingOnly() || (ability == Ability.READ_WITHOUT_TOUCHING && !knowsNoTouch)) {
                continue;
            }
            Set<String> lacking = denied.computeIfAbsent(ability, unused -> new LinkedHashSet<>());
            if (ability != Ability.WRITE_ATOMICALLY || !transactions) {
                ability.commands().stream()
                        .filter(command -> !wire.allows(call(command, key)))
                        .forEach(lacking::add);
            }
        }
    }

    /** With as many arguments as it takes, since Redis counts those before it looks at the ACL. */
    private static Wire.Call call(String command, String key) {
        Wire.Name name = Wire.Name.of(command.split("\\|", -1)[0]);
        return switch (command) {
            case "memory|usage" -> name.with("USAGE", key);
            case "client|list" -> name.with("LIST", "TYPE", "master");
            case "slowlog|get" -> name.with("GET", 0);
            case "client|no-touch" -> name.with("NO-TOUCH", "ON");
            case "hexists" -> name.with(key, "field");
            case "time" -> name.with();
            case "scan" -> name.with(0);
            case "eval", "evalsha" -> name.with("return 1", 1, key);
            case "pexpireat", "set", "publish" -> name.with(key, 0);
            case "getrange", "hset" -> name.with(key, 0, 0);
            default -> name.with(key);
        };
    }
}
