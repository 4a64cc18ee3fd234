package io.cachetriage.drills;

import io.cachetriage.drills.servers.PrivateRedis;
import io.cachetriage.drills.shop.control.Dial;
import io.cachetriage.drills.shop.control.Job;
import io.cachetriage.drills.workload.Need;
import io.cachetriage.drills.workload.ShopCache;
import java.time.Duration;
import java.util.Map;

/** Much of one cache, or of all, stops serving. */
final class Avalanches {
    static final Duration SLIDE = Duration.ofSeconds(60);

    private static final String POLICY = "allkeys-lru";
    private static final double EXPORT_BYTES = 32 << 10;
    private static final double SECONDS_TO_FILL = 2;
    private static final double SHARE_OF_DATA_EVICTED = 0.85;
    private static final double SHARE_OF_TTLS_SHORTENED = 0.63;

    private Avalanches() {}

    static Script allExpire() {
        return Script.of(Truth.avalanche("mass-expiry", ShopCache.GOODS))
                .deadline((scene, moment) -> scene.shop().run(Job.EXPIRE_ALL, moment));
    }

    static Script thirdExpires() {
        return Script.of(Truth.avalanche("mass-expiry", ShopCache.GOODS), Need.MILD_SKEW)
                .deadline((scene, moment) -> scene.shop().run(Job.EXPIRE_THIRD, moment));
    }

    static Script waves() {
        return allExpire().deadline((scene, moment) -> scene.set(Dial.WAVES_SINCE, (double) moment.toEpochMilli()));
    }

    static Script rulesExpire() {
        return Script.of(Truth.avalanche("mass-expiry", ShopCache.RULES))
                .deadline((scene, moment) -> scene.shop().run(Job.EXPIRE_RULES, moment));
    }

    static Script rulesDeleted() {
        return Script.of(Truth.avalanche("invalidated", ShopCache.RULES))
                .strike(scene -> scene.shop().run(Job.DELETE_RULES));
    }

    static Script brandsDeleted() {
        return Script.of(Truth.avalanche("invalidated", ShopCache.BRANDS))
                .strike(scene -> scene.shop().run(Job.DELETE_BRANDS));
    }

    static Script slide() {
        return Script.of(Truth.avalanche(null, ShopCache.GOODS), Need.SMALL_SHOP, Need.MILD_SKEW)
                .strike(scene -> {
                    double goods = SHARE_OF_TTLS_SHORTENED * scene.goods().count();
                    scene.set(Dial.SHORTENED_TTLS, goods / (double) SLIDE.toSeconds());
                    scene.background().start(() -> {
                        if (scene.background().pause(SLIDE)) {
                            scene.set(Dial.SHORTENED_TTLS, 0);
                        }
                    });
                });
    }

    static Script limitLowered() {
        return evicting().strike(scene -> {
            RedisMemory memory = scene.stage().memory();
            long evicted = (long) (SHARE_OF_DATA_EVICTED * memory.figure("used_memory_dataset"));
            memory.limit(POLICY, memory.figure("used_memory") - evicted);
        });
    }

    static Script crowdedOut() {
        return evicting()
                .strike(scene -> scene.set(
                        Dial.EXPORTS, scene.stage().memory().figure("maxmemory") / EXPORT_BYTES / SECONDS_TO_FILL));
    }

    static Script flush() {
        return everyCache("cold-start")
                .strike(scene -> scene.stage().redis().commands().flushall());
    }

    static Script restart() {
        return everyCache("cold-start").strike(scene -> {
            PrivateRedis redis = scene.stage().redis();
            Map<String, String> limit = redis.commands().configGet("maxmemory", "maxmemory-policy");
            redis.restart();
            redis.commands().configSet(limit);
        });
    }

    static Script down() {
        return everyCache("cache-down").strike(scene -> scene.stage().redis().stop());
    }

    static Script bypassed() {
        return everyCache("cache-bypassed")
                .strike(scene -> scene.stage().relay().cut());
    }

    static Script keyChange() {
        return Script.of(Truth.KEY_CHANGE).strike(scene -> scene.set(Dial.NEXT_RELEASE, 1));
    }

    private static Script evicting() {
        return everyCache("eviction")
                .needing(Need.MANY_KEYS, Need.MILD_SKEW, Need.NO_MEMORY_LIMIT)
                .setUp(scene -> scene.stage().memory().limitJustAboveUse(POLICY));
    }

    private static Script everyCache(String cause) {
        return Script.of(Truth.avalanche(cause, ShopCache.values()));
    }
}
