package io.cachetriage.drills;

import static io.cachetriage.drills.Drill.Trait.CONSOLE_USES_RELAY;
import static io.cachetriage.drills.Drill.Trait.RUNS_AN_HOUR;
import static io.cachetriage.drills.Drill.Trait.SHOP_USES_RELAY;
import static io.cachetriage.drills.Drill.Trait.UNDER_WAY_AT_START;

import io.cachetriage.drills.workload.Need;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every drill there is. */
public final class Catalogue {
    private Catalogue() {}

    /** The drills that take seconds. */
    public static List<Drill> all() {
        return Stream.of(
                        penetrations(),
                        breakdowns(),
                        avalanches(),
                        mixtures(),
                        underWay(),
                        databaseTroubles(),
                        lookAlikes())
                .flatMap(List::stream)
                .toList();
    }

    public static Drill healthyMix() {
        return new Drill(
                "healthy-mix",
                "The harmless changes one after another, for up to an hour",
                LookAlikes.mix(),
                CONSOLE_USES_RELAY,
                RUNS_AN_HOUR);
    }

    /** Finds {@code healthy-mix} too. */
    public static Optional<Drill> named(String name) {
        return Stream.concat(all().stream(), Stream.of(healthyMix()))
                .filter(drill -> drill.name().equals(name))
                .findFirst();
    }

    private static List<Drill> penetrations() {
        return List.of(
                new Drill(
                        "random-ids",
                        "Requests for random ids that do not exist",
                        Penetrations.randomIds().needing(Need.NO_MARKERS)),
                new Drill(
                        "random-ids-null-cached",
                        "Random absent ids each get a null marker at its own key",
                        Penetrations.randomIds().needing(Need.MARKERS_AT_SAME_KEY)),
                new Drill(
                        "random-ids-null-key",
                        "Random absent ids each get a null marker at another key",
                        Penetrations.randomIds().needing(Need.MARKERS_AT_OTHER_KEY)),
                new Drill("sequential-ids", "A crawler counts up from id 1,000,000", Penetrations.sequentialIds()),
                new Drill(
                        "dead-link",
                        "One id that does not exist is requested over and over",
                        Penetrations.deadLinks(1)),
                new Drill(
                        "dead-links",
                        "Eight ids that do not exist are requested over and over",
                        Penetrations.deadLinks(8)));
    }

    private static List<Drill> breakdowns() {
        return List.of(
                new Drill(
                        "single-stampede", "A hot key expires once: 30 queries in 300 ms", Breakdowns.singleStampede()),
                new Drill(
                        "repeated-stampedes",
                        "A hot key with a slow rebuild expires every few seconds",
                        Breakdowns.repeatedStampedes()),
                new Drill(
                        "hot-key-deleted",
                        "An edit deletes a hot key with a slow rebuild",
                        Breakdowns.hotKeyDeleted()));
    }

    private static List<Drill> avalanches() {
        return List.of(
                new Drill("mass-expiry", "All cached goods expire at the same moment", Avalanches.allExpire()),
                new Drill(
                        "third-expires",
                        "A third of the cached goods expire at the same moment",
                        Avalanches.thirdExpires()),
                new Drill(
                        "eviction-by-limit",
                        "The memory limit is lowered and most keys are evicted",
                        Avalanches.limitLowered()),
                new Drill(
                        "eviction-by-flood",
                        "Large values written to the same Redis crowd the goods out",
                        Avalanches.crowdedOut()),
                new Drill("flush", "Someone runs FLUSHALL", Avalanches.flush()),
                new Drill("restart", "Redis restarts empty", Avalanches.restart()),
                new Drill("cache-down", "Redis stops and stays down", Avalanches.down()),
                new Drill(
                        "cache-bypassed",
                        "The application loses Redis and the console does not",
                        Avalanches.bypassed(),
                        SHOP_USES_RELAY),
                new Drill("key-change", "A release changes the key prefix", Avalanches.keyChange()));
    }

    private static List<Drill> mixtures() {
        return List.of(
                new Drill(
                        "penetration-and-breakdown",
                        "Random absent ids and repeated stampedes begin together",
                        Penetrations.randomIds().and(Breakdowns.repeatedStampedes())),
                new Drill(
                        "penetration-and-avalanche",
                        "Random absent ids begin as all goods expire",
                        Penetrations.randomIds().and(Avalanches.allExpire())),
                new Drill(
                        "breakdown-and-avalanche",
                        "Repeated stampedes begin as all goods expire",
                        Breakdowns.repeatedStampedes().and(Avalanches.allExpire())));
    }

    private static List<Drill> underWay() {
        return List.of(
                new Drill(
                        "penetration-under-way",
                        "Random absent ids began before the console connected",
                        Penetrations.randomIds(),
                        UNDER_WAY_AT_START),
                new Drill(
                        "mass-expiry-under-way",
                        "All goods expire every eight seconds, since before the console connected",
                        Avalanches.waves(),
                        UNDER_WAY_AT_START),
                new Drill(
                        "cold-start-under-way",
                        "Redis was flushed just before the console connected",
                        Avalanches.flush().needing(Need.MANY_KEYS, Need.MILD_SKEW),
                        UNDER_WAY_AT_START));
    }

    private static List<Drill> databaseTroubles() {
        return List.of(
                new Drill("slow-reports", "Many two-second reports run at once", DatabaseTroubles.slowReports()),
                new Drill("lock-waits", "Updates queue behind a forgotten transaction", DatabaseTroubles.lockWaits()),
                new Drill(
                        "connections-exhausted",
                        "Another client leaks connections until MySQL refuses more",
                        DatabaseTroubles.connectionLeak()));
    }

    private static List<Drill> lookAlikes() {
        return List.of(
                new Drill("steady", "Nothing changes", Script.harmless()),
                new Drill("traffic-triples", "Traffic triples at once", LookAlikes.trafficTriples()),
                new Drill("traffic-ramps", "Traffic triples over ten seconds", LookAlikes.trafficRamps()),
                new Drill("traffic-stops", "Traffic stops", LookAlikes.trafficStops()),
                new Drill("traffic-starts", "Traffic starts on a warm cache", LookAlikes.trafficStarts()),
                new Drill("hot-key-cached", "One key becomes hot and stays cached", LookAlikes.hotKeyCached()),
                new Drill(
                        "hot-key-behind-mutex",
                        "A hot key expires every few seconds and one caller rebuilds it",
                        Breakdowns.behindMutex()),
                new Drill(
                        "unread-keys-expire",
                        "20,000 keys that nobody reads expire together",
                        LookAlikes.unreadKeysExpire()),
                new Drill(
                        "dead-link-absorbed",
                        "A null marker answers for a popular dead link",
                        LookAlikes.deadLinkAbsorbed()),
                new Drill(
                        "deny-list-misses",
                        "Deny-list lookups miss and never reach the database",
                        LookAlikes.denyList()),
                new Drill("statistics-reset", "Someone runs CONFIG RESETSTAT", LookAlikes.statisticsReset()),
                new Drill(
                        "console-loses-redis",
                        "The console loses Redis and the application does not",
                        LookAlikes.consoleCutOff(),
                        CONSOLE_USES_RELAY));
    }
}
