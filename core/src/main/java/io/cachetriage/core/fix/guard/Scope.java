package io.cachetriage.core.fix.guard;

import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.access.Value;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.model.key.KeyPatterns;
import io.cachetriage.core.model.key.KeyRole;
import io.cachetriage.core.model.key.KeyShape;
import io.cachetriage.core.model.key.Redactor;
import io.cachetriage.core.model.observation.RecentMap;
import io.cachetriage.core.registry.Registration;
import io.cachetriage.core.registry.Registry;
import io.cachetriage.core.registry.Role;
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

    private final Registry registry;

    Scope(Registry registry) {
        this.registry = registry;
    }

    /** Why a key of this name is left alone, or null. */
    public @Nullable Reason protection(String name) {
        return switch (role(name)) {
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
        return holdsMarker(state) ? Reason.NULL_MARKER : null;
    }

    /** A well-known null marker, or the one that the registry gives for its prefix. */
    public boolean holdsMarker(KeyState state) {
        return state.holdsMarker()
                || (state.value() instanceof Value.Text text
                        && registry.isMarker(state.key().text(), text.text()));
    }

    public String pattern(String name) {
        return cut(registry.secretPattern(name).orElseGet(() -> shape(name).pattern()));
    }

    public String shownName(String name) {
        return role(name) == KeyRole.LOGIN ? pattern(name) : shownText(name);
    }

    public String shownText(String text) {
        // Masked before the final cut, which could otherwise leave part of a phone number.
        return cut(redactor.mask(text.substring(0, Math.min(text.length(), 2 * LONGEST_SHOWN))));
    }

    private KeyRole role(String name) {
        KeyRole guessed = shape(registry.undeclared(name)).role();
        // What looks like a secret stays hidden, whatever it is filed under.
        if (guessed == KeyRole.LOGIN) {
            return guessed;
        }
        return switch (registry.find(name).map(Registration::role).orElse(Role.CACHE)) {
            case CACHE -> guessed;
            case LOCK -> KeyRole.LOCK;
            case LOGIN -> KeyRole.LOGIN;
            case COUNTER -> KeyRole.COUNTER;
            // Unlike a lock, a setting that is named in full may be deleted.
            case CONFIG -> guessed == KeyRole.CACHE ? KeyRole.CONFIG : guessed;
        };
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
