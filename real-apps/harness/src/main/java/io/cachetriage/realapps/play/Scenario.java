package io.cachetriage.realapps.play;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A fault, or a harmless change if it has no truth.
 *
 * @param expiring a pattern of keys that are set, before the watch starts, to expire at the strike
 */
public record Scenario<A extends Application>(
        String name, @Nullable Truth truth, @Nullable String expiring, BiConsumer<A, Controls> strike) {

    public static <A extends Application> Scenario<A> fault(String name, Truth truth, BiConsumer<A, Controls> strike) {
        return new Scenario<>(name, truth, null, strike);
    }

    public static <A extends Application> Scenario<A> expiry(String name, Truth truth, String pattern) {
        return new Scenario<>(name, truth, pattern, (application, controls) -> {});
    }

    public static <A extends Application> Scenario<A> harmless(String name, BiConsumer<A, Controls> change) {
        return new Scenario<>(name, null, null, change);
    }
}
