package io.cachetriage.core.fix.evidence;

import io.cachetriage.core.fix.plan.CacheEvidence;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.model.key.KeyGlob;
import io.cachetriage.core.model.key.KeyRole;
import io.cachetriage.core.model.key.KeyShape;
import io.cachetriage.core.registry.Registration;
import io.cachetriage.core.registry.Registry;
import io.cachetriage.core.registry.Role;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Weighs the evidence that a family is cache. A list of forbidden words fails both ways, so a family is left alone unless
 * something shows it to be cache. The first rule that fits decides.
 *
 * @param refilled the patterns that a running watch has seen refilled after misses, with a query behind them
 */
public record FamilyRules(Registry registry, Set<String> refilled) {
    /** A cache's name, two colons and its key. */
    private static final Pattern SPRING_CACHE = Pattern.compile(".*[^:]::\\*");

    /** Why no fix may touch or create a key of this family, whatever it holds. Null if its name says nothing of the kind. */
    public @Nullable Reason protection(KeyShape family, String name) {
        Role role = role(name);
        if (role != null && role != Role.CACHE && role != Role.CONFIG) {
            return role == Role.LOCK ? Reason.LOCK : role == Role.LOGIN ? Reason.LOGIN : Reason.COUNTER;
        } else if (NameWords.isPageCache(name)) {
            return role == Role.CONFIG ? Reason.CONFIG : null;
        }
        Reason byWord = byWord(KeyGlob.unescape(family.pattern()));
        if (family.role() == KeyRole.LOGIN || family.role() == KeyRole.LOCK) {
            return family.role() == KeyRole.LOGIN ? Reason.LOGIN : Reason.LOCK;
        } else if (byWord != null && byWord != Reason.ONLY_COPY) {
            return byWord;
        }
        return role == Role.CONFIG ? Reason.CONFIG : family.role() == KeyRole.NULL_MARKER ? Reason.NULL_MARKER : null;
    }

    /** What the words say that no registry role speaks for. */
    public @Nullable Reason byWord(String name) {
        NameWords.Found word = NameWords.refusing(registry.undeclared(name));
        return word == null ? null : word.reason();
    }

    /**
     * The verdict on some keys of one family.
     *
     * @param name one of theirs
     * @param doubt what their own names say against them, beyond the family's pattern
     * @param byRecipe whether a recipe declares them
     */
    public KeyFamily judge(
            KeyShape family, String name, @Nullable Reason doubt, FamilyValues values, boolean byRecipe) {
        String pattern = family.pattern();
        Reason protection = protection(family, name);
        if (protection != null || (doubt != null && !doubt.lacksEvidence())) {
            return refused(pattern, protection == null ? doubt : protection);
        }
        ValueShape commonest = values.commonest();
        boolean pages = NameWords.isPageCache(name);
        Reason onlyCopy = pages ? null : doubt == Reason.ONLY_COPY ? doubt : byWord(KeyGlob.unescape(pattern));
        if (byRecipe || role(name) == Role.CACHE) {
            if (values.looksLikeLocks() || (commonest == ValueShape.COLLECTION && onlyCopy != null)) {
                return refused(pattern, values.looksLikeLocks() ? Reason.LOCK : onlyCopy);
            }
            return taken(pattern, byRecipe ? CacheEvidence.RECIPE : CacheEvidence.REGISTRY, values);
        } else if (commonest != ValueShape.COLLECTION && refilled.contains(pattern) && !values.looksLikeLocks()) {
            return taken(pattern, CacheEvidence.REFILLED, values);
        } else if (pages) {
            return taken(pattern, CacheEvidence.PAGE_CACHE, values);
        } else if (onlyCopy != null || doubt != null) {
            return refused(pattern, onlyCopy == null ? doubt : onlyCopy);
        }
        return byValues(pattern, commonest, values);
    }

    /** A pattern up to the word that tells a login, since a short secret after it looks like a word. */
    public static String withoutSecret(String pattern) {
        NameWords.Found word = NameWords.refusing(pattern);
        word = word == null || word.reason() != Reason.LOGIN ? NameWords.explaining(pattern) : word;
        int end = word == null ? pattern.length() : word.end();
        return pattern.substring(end).chars().anyMatch(Character::isLetterOrDigit)
                ? pattern.substring(0, end)
                        + (Character.isLetterOrDigit(pattern.charAt(end)) ? "" : pattern.charAt(end)) + "*"
                : pattern;
    }

    private static KeyFamily byValues(String pattern, @Nullable ValueShape commonest, FamilyValues values) {
        if (commonest == null) {
            return refused(pattern, null);
        }
        // Unknown bytes under a fixed name are a Bloom filter as likely as not.
        if (commonest.isDocument() && (commonest != ValueShape.BINARY || pattern.contains("*"))) {
            return taken(pattern, CacheEvidence.DOCUMENTS, values);
        }
        NameWords.Found word = NameWords.explaining(pattern);
        if (commonest.refusal() != Reason.BARE_VALUE) {
            return refused(pattern, commonest.refusal());
        } else if (word != null) {
            return refused(pattern, word.reason());
        } else if (commonest == ValueShape.SIMPLE_VALUE
                && SPRING_CACHE.matcher(pattern).matches()) {
            return taken(pattern, CacheEvidence.SPRING_CACHE, values);
        }
        return refused(pattern, values.looksLikeLocks() ? Reason.LOCK : Reason.BARE_VALUE);
    }

    private static KeyFamily taken(String pattern, CacheEvidence evidence, FamilyValues values) {
        ValueShape commonest = values.commonest();
        return new KeyFamily(
                pattern,
                evidence,
                null,
                commonest != null && commonest.isDocument() ? values.documentType() : null,
                commonest == ValueShape.DOCUMENT_WITH_DEADLINE);
    }

    private static KeyFamily refused(String pattern, @Nullable Reason reason) {
        return KeyFamily.refused(reason == Reason.LOGIN ? withoutSecret(pattern) : pattern, reason);
    }

    private @Nullable Role role(String name) {
        return registry.find(name).map(Registration::role).orElse(null);
    }
}
