package io.cachetriage.realapps.play;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** The file beside a recording that says what happened in it. */
record Label(int version, boolean underWay, List<Fault> truth, List<String> otherKeys) {
    record Fault(
            String kind,
            @Nullable String cause,
            List<String> keys,
            @Nullable String client) {}

    /** Takes the last of the keys in each cache as its example. */
    static Label of(@Nullable Truth truth, Application application, List<String> keys) {
        Map<String, String> examples = new TreeMap<>();
        keys.stream().sorted().forEach(key -> examples.put(application.cacheOf(key), key));
        if (truth == null) {
            return new Label(1, false, List.of(), List.copyOf(examples.values()));
        }
        boolean all = truth.caches().contains(Truth.EVERY_CACHE);
        if (!all && !examples.keySet().containsAll(truth.caches())) {
            throw new IllegalStateException("Redis lacks one of " + truth.caches() + ": " + examples.keySet());
        }
        Predicate<String> struck = all ? application::isCache : truth.caches()::contains;
        Fault fault = new Fault(truth.kind(), truth.cause(), keysOf(examples, struck), null);
        return new Label(1, false, List.of(fault), keysOf(examples, struck.negate()));
    }

    void write(Path file) throws IOException {
        Files.writeString(file, JsonMapper.shared().writeValueAsString(this) + "\n");
    }

    private static List<String> keysOf(Map<String, String> examples, Predicate<String> caches) {
        return examples.keySet().stream().filter(caches).map(examples::get).toList();
    }
}
