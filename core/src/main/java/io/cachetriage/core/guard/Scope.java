package io.cachetriage.core.guard;

import io.cachetriage.core.access.KeyState;
import io.cachetriage.core.fix.Reason;
import io.cachetriage.core.keys.KeyPatterns;
import io.cachetriage.core.keys.KeyRole;
import io.cachetriage.core.keys.KeyShape;
import io.cachetriage.core.keys.Redactor;
import io.cachetriage.core.observation.RecentMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which keys are not cache, and so are left alone, and how keys may be shown. For one thread. */
public final class Scope {
    private static final int MOST_SHAPES = 4096;
    private static final int LONGEST_SHOWN = 200;
    private static final Pattern NUMBER = Pattern.compile("(?<![\\p{L}\\p{N}])[0-9]+(?![\\p{L}\\p{N}])");

    private final Redactor redactor = new Redactor();
    private final KeyPatterns patterns = new KeyPatterns(redactor);
    /** Names that differ only in numbers are alike, and taking one apart is slow. */
    private final Map<String, KeyShape> shapes = new RecentMap<>(MOST_SHAPES);

    /** Why a key of this name is left alone, or null. */
    public @Nullable Reason protection(String name) {
        return switch (shape(name).role()) {
            case CACHE -> null;
            case LOCK -> Reason.LOCK;
            case LOGIN -> Reason.LOGIN;
            case NULL_MARKER -> Reason.NULL_MARKER;
            case RATE_LIMIT -> Reason.RATE_LIMIT;
            case COUNTER -> Reason.COUNTER;
            case CONFIG -> Reason.CONFIG;
        };
    }

    /** Why this key's deadline must stay as it is, or null. */
    public @Nullable Reason objection(KeyState state) {
        Reason protection = protection(state.key().text());
        if (protection != null) {
            return protection;
        }
        if (!state.expires()) {
            return state.exists() ? Reason.NO_TTL : Reason.MISSING;
        }
        return state.holdsMarker() ? Reason.NULL_MARKER : null;
    }

    public String pattern(String name) {
        return cut(shape(name).pattern());
    }

    public String shownName(String name) {
        KeyShape shape = shape(name);
        return shape.role() == KeyRole.LOGIN ? cut(shape.pattern()) : shownText(name);
    }

    public String shownText(String text) {
        // Masked before the final cut, which could otherwise leave part of a phone number.
        return cut(redactor.mask(text.substring(0, Math.min(text.length(), 2 * LONGEST_SHOWN))));
    }

    private KeyShape shape(String name) {
        return shapes.computeIfAbsent(NUMBER.matcher(name).replaceAll("0"), unused -> {
            KeyShape shape = patterns.shape(name);
            if (shape.role() == KeyRole.LOGIN) {
                return shape;
            }
            KeyRole role = KeyRole.ofName(name);
            // Whatever follows the first word of a login's name may be its secret.
            String pattern = role == KeyRole.LOGIN
                    ? shape.pattern().replaceFirst("(?s)(\\p{L}+\\P{L}?).*", "$1*")
                    : shape.pattern();
            return new KeyShape(pattern, role, null);
        });
    }

    private static String cut(String text) {
        return text.length() <= LONGEST_SHOWN ? text : text.substring(0, LONGEST_SHOWN) + "…";
    }
}
