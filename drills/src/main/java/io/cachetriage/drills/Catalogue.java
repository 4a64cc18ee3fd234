package io.cachetriage.drills;

import static io.cachetriage.drills.Drill.Trait.CONSOLE_USES_RELAY;
import static io.cachetriage.drills.Drill.Trait.RUNS_AN_HOUR;
import static io.cachetriage.drills.Drill.Trait.SHOP_USES_RELAY;
import static io.cachetriage.drills.Drill.Trait.SLIDES;
import static io.cachetriage.drills.Drill.Trait.TAKES_A_CORE;
import static io.cachetriage.drills.Drill.Trait.UNDER_WAY_AT_START;

import io.cachetriage.drills.workload.Need;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every drill there is. */
public final class Catalogue {
    private Catalogue() {}

    /** The drills that take seconds, or a minute. */
    public static List<Drill> all() {
        return Stream.of(
                        penetrations(),
                        breakdowns(),
                        avalanches(),
                        mixtures(),
                        underWay(),
                        redisFailures(),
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
                        Penetrations.deadLinks(8)),
                new Drill(
                        "random-ids-one-client",
                        "150 absent ids a second come from one client, beside far more healthy reads",
                        Penetrations.fromOneClient()),
                new Drill(
                        "query-cache-probed",
                        "Random absent ids are each cached as an empty result, from Lua under a hashed name",
                        Penetrations.randomIds().needing(Need.QUERY_CACHE)),
                new Drill(
                        "costly-cache-probed",
                        "Random absent ids reach the slow query of a small cache",
                        Penetrations.randomRules()),
                new Drill(
                        "hash-probed",
                        "Random absent ids are looked up in a cache that is one hash",
                        Penetrations.randomBrands()));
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
                        "hot-key-deleted", "An edit deletes a hot key with a slow rebuild", Breakdowns.hotKeyDeleted()),
                new Drill(
                        "stampede-store-if-absent",
                        "A hot key expires once, and only the first of its rebuilds is stored",
                        Breakdowns.endingInStoreIfAbsent()),
                new Drill(
                        "menu-deleted",
                        "The menu is deleted, its rebuilds fill the pool and other keys queue",
                        Breakdowns.menuDeleted()),
                new Drill(
                        "menu-evicted",
                        "The memory limit is lowered under volatile-ttl, and the menu is evicted",
                        Breakdowns.menuEvicted()));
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
                new Drill("key-change", "A release changes the key prefix", Avalanches.keyChange()),
                new Drill(
                        "costly-cache-deleted",
                        "A small cache with a slow query is deleted in bulk",
                        Avalanches.rulesDeleted()),
                new Drill(
                        "costly-cache-expires",
                        "A small cache with a slow query expires at one moment",
                        Avalanches.rulesExpire()),
                new Drill("hash-deleted", "The hash that holds a whole cache is deleted", Avalanches.brandsDeleted()),
                new Drill(
                        "query-cache-flush",
                        "FLUSHALL, where results and empty results are stored from Lua under hashed names",
                        Avalanches.flush().needing(Need.QUERY_CACHE)),
                new Drill(
                        "hit-rate-slides",
                        "Ever more goods get a tiny TTL, and their hits slide to 40% in a minute",
                        Avalanches.slide(),
                        SLIDES));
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
                        Breakdowns.repeatedStampedes().and(Avalanches.allExpire())),
                new Drill(
                        "two-caches",
                        "Random absent goods are requested as the small costly cache is deleted",
                        Penetrations.randomIds().and(Avalanches.rulesDeleted())),
                new Drill(
                        "two-avalanches",
                        "All goods expire as the small costly cache is deleted",
                        Avalanches.allExpire().and(Avalanches.rulesDeleted())));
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

    private static List<Drill> redisFailures() {
        return List.of(
                new Drill("redis-blocked", "A script blocks Redis for 400 ms of every second", RedisFailures.blocked()),
                new Drill(
                        "redis-frozen",
                        "Redis is frozen for 7 to 10 s, and the application fails",
                        RedisFailures.frozen()),
                new Drill(
                        "redis-out-of-memory",
                        "Large values fill Redis under noeviction, and writes fail",
                        RedisFailures.outOfMemory()),
                new Drill(
                        "redis-connections-exhausted",
                        "Another client leaks connections until Redis refuses more",
                        RedisFailures.connectionLeak()),
                new Drill(
                        "redis-saturated",
                        "Other clients keep Redis busy all the time with short commands",
                        RedisFailures.saturated(),
                        TAKES_A_CORE));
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
                        CONSOLE_USES_RELAY),
                new Drill(
                        "console-on-slow-link",
                        "The console's round trip to Redis grows to 200 ms",
                        LookAlikes.consoleOnSlowLink(),
                        CONSOLE_USES_RELAY),
                new Drill(
                        "checkout-rush",
                        "Browsing turns to checkout, which is never cached",
                        LookAlikes.checkoutRush()),
                new Drill(
                        "search-surge",
                        "The cache that always missed gets eight times the traffic",
                        LookAlikes.searchSurge()),
                new Drill(
                        "catalogue-edits",
                        "About one edit a second invalidates entries of five caches",
                        LookAlikes.catalogueEdits()),
                new Drill("refresh-job", "A job rewrites cached goods ahead of their expiry", LookAlikes.refreshJob()),
                new Drill("login-wave", "Many customers come without a session and log in", LookAlikes.loginWave()));
    }
}
