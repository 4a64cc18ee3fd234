package io.cachetriage.drills;

import io.cachetriage.drills.shop.Dial;
import io.cachetriage.drills.shop.Job;
import io.cachetriage.drills.workload.Need;
import java.util.Map;

/** Much of the cache stops serving at once. */
final class Avalanches {
    private static final long HEADROOM_BYTES = 1 << 20;
    private static final double EXPORT_BYTES = 32 << 10;
    private static final double SECONDS_TO_FILL = 2;
    private static final double SHARE_OF_DATA_EVICTED = 0.85;

    private Avalanches() {}

    static Script allExpire() {
        return Script.of(Truth.avalanche("mass-expiry"))
                .deadline((scene, moment) -> scene.shop().run(Job.EXPIRE_ALL, moment));
    }

    static Script thirdExpires() {
        return Script.of(Truth.avalanche("mass-expiry"), Need.MILD_SKEW)
                .deadline((scene, moment) -> scene.shop().run(Job.EXPIRE_THIRD, moment));
    }

    static Script waves() {
        return allExpire().deadline((scene, moment) -> scene.set(Dial.WAVES_SINCE, (double) moment.toEpochMilli()));
    }

    static Script limitLowered() {
        return evicting().strike(scene -> {
            long evicted = (long) (SHARE_OF_DATA_EVICTED * memory(scene, "used_memory_dataset"));
            limitMemory(scene, memory(scene, "used_memory") - evicted);
        });
    }

    static Script crowdedOut() {
        return evicting()
                .strike(scene -> scene.set(Dial.EXPORTS, memory(scene, "maxmemory") / EXPORT_BYTES / SECONDS_TO_FILL));
    }

    static Script flush() {
        return Script.of(Truth.avalanche("cold-start"))
                .strike(scene -> scene.stage().redis().commands().flushall());
    }

    static Script restart() {
        return Script.of(Truth.avalanche("cold-start"))
                .strike(scene -> scene.stage().redis().restart());
    }

    static Script down() {
        return Script.of(Truth.avalanche("cache-down"))
                .strike(scene -> scene.stage().redis().stop());
    }

    static Script bypassed() {
        return Script.of(Truth.avalanche("cache-bypassed"))
                .strike(scene -> scene.stage().relay().cut());
    }

    static Script keyChange() {
        return Script.of(Truth.avalanche("key-change")).strike(scene -> scene.set(Dial.NEXT_RELEASE, 1));
    }

    private static Script evicting() {
        return Script.of(Truth.avalanche("eviction"), Need.MANY_KEYS, Need.MILD_SKEW)
                .setUp(scene -> limitMemory(scene, memory(scene, "used_memory") + HEADROOM_BYTES));
    }

    private static void limitMemory(Scene scene, long bytes) {
        scene.stage()
                .redis()
                .commands()
                .configSet(Map.of("maxmemory-policy", "allkeys-lru", "maxmemory", Long.toString(bytes)));
    }

    private static long memory(Scene scene, String field) {
        return scene.stage()
                .redis()
                .commands()
                .info("memory")
                .lines()
                .filter(line -> line.startsWith(field + ":"))
                .mapToLong(line -> Long.parseLong(line.substring(field.length() + 1)))
                .findFirst()
                .orElseThrow();
    }
}
