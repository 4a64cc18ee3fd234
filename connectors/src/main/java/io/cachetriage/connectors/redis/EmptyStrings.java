package io.cachetriage.connectors.redis;

import io.cachetriage.core.model.key.Bytes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** GETRANGE gives an empty string for a key that went after TYPE saw it, and an empty string is a null marker. */
final class EmptyStrings {
    private EmptyStrings() {}

    /** The values with each empty one read once more, which drops those that have gone. */
    static <V> Map<Bytes, V> confirmed(
            Map<Bytes, V> values, ToIntFunction<V> length, Function<List<Bytes>, Map<Bytes, V>> readAgain) {
        List<Bytes> empty = values.entrySet().stream()
                .filter(entry -> length.applyAsInt(entry.getValue()) == 0)
                .map(Map.Entry::getKey)
                .toList();
        Map<Bytes, V> confirmed = new HashMap<>(values);
        empty.forEach(confirmed::remove);
        confirmed.putAll(readAgain.apply(empty));
        return confirmed;
    }
}
