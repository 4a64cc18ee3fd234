package io.cachetriage.core.text;

import java.util.Locale;

/** How a constant is written in JSON, options and message keys: {@code MASS_EXPIRY} is {@code mass-expiry}. */
public final class Slug {
    private Slug() {}

    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Throws {@link IllegalArgumentException} for an unknown slug. */
    public static <E extends Enum<E>> E parse(Class<E> type, String slug) {
        return Enum.valueOf(type, slug.toUpperCase(Locale.ROOT).replace('-', '_'));
    }
}
