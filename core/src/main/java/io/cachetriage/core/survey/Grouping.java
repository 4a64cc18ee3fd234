package io.cachetriage.core.survey;

import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.key.KeyPatterns;
import io.cachetriage.core.model.key.KeyRole;
import io.cachetriage.core.model.key.KeyShape;
import io.cachetriage.core.model.key.Redactor;
import io.cachetriage.core.model.observation.RecentMap;
import io.cachetriage.core.registry.Registry;
import io.cachetriage.core.registry.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gives each key its pattern for one survey, and a name that may be shown. */
final class Grouping {
    static final String OTHER = "*";

    private static final int MOST_NAMESPACES = 256;
    private static final int FEWEST_IN_A_CROWD = 3;
    private static final int LONGEST_SHOWN = 200;
    private static final int MOST_REMEMBERED = 2_048;

    /** A first word that is not the start of a hash, with the colon after it if there is one. */
    private static final Pattern FIRST_WORD =
            Pattern.compile("(?!\\p{XDigit}{8})(\\p{L}++)(?::|(?=[0-9]*+(?![\\p{L}\\p{N}])))");

    private static final Pattern PART_END = Pattern.compile("[^\\p{L}\\p{N}]+");

    private final Registry registry;
    private final Redactor redactor;
    private final KeyPatterns patterns;
    private final Map<String, Integer> firstWords = new HashMap<>();
    private final Map<Boolean, Long> wordsByColon;
    private final Map<String, String> settled = new RecentMap<>(MOST_REMEMBERED);

    /** It learns from the examples which words are variable, so that the first keys are grouped like the last. */
    Grouping(Registry registry, Redactor redactor, List<String> examples) {
        this.registry = registry;
        this.redactor = redactor;
        patterns = new KeyPatterns(redactor, MOST_NAMESPACES);
        examples.stream()
                .map(FIRST_WORD::matcher)
                .filter(Matcher::lookingAt)
                .forEach(word -> firstWords.merge(word.group(), 1, Integer::sum));
        wordsByColon = firstWords.keySet().stream()
                .collect(Collectors.partitioningBy(word -> word.endsWith(":"), Collectors.counting()));
        examples.forEach(this::pattern);
    }

    Registry registry() {
        return registry;
    }

    String pattern(String name) {
        Optional<String> secret = registry.secretPattern(name);
        if (secret.isPresent()) {
            return secret.get();
        }
        KeyShape shape = patterns.shape(withoutStrayWord(name));
        return shape.role() == KeyRole.LOGIN ? shape.pattern() : settled.computeIfAbsent(shape.pattern(), this::settle);
    }

    /** The pattern stands in for a login, and for a key that is hidden like one. */
    String shown(Bytes key) {
        String name = key.text();
        boolean secret =
                registry.role(name) == Role.LOGIN || patterns.shape(name).role() == KeyRole.LOGIN;
        return secret ? pattern(name) : cut(redactor.mask(name));
    }

    /** Among a crowd of first words, a rare one is an id and no namespace. */
    private String withoutStrayWord(String name) {
        Matcher word = FIRST_WORD.matcher(name);
        boolean stray = word.lookingAt()
                && wordsByColon.getOrDefault(word.group().endsWith(":"), 0L) > MOST_NAMESPACES / 2
                && firstWords.getOrDefault(word.group(), 0) < FEWEST_IN_A_CROWD
                && Role.guess(word.group(1)) == Role.CACHE;
        return stray ? "0" + name.substring(word.end(1)) : name;
    }

    private String settle(String pattern) {
        Role role = registry.role(pattern);
        if (role == Role.LOGIN) {
            // A short secret looks like a word, so nothing is kept after the part that tells.
            return PART_END.matcher(pattern)
                    .results()
                    .map(end -> pattern.substring(0, end.end()))
                    .filter(start -> registry.role(start) == Role.LOGIN)
                    .map(start -> start.endsWith("*") ? start : start + "*")
                    .findFirst()
                    .map(Grouping::cut)
                    .orElse("*login*");
        }
        // A name without a variable part joins its siblings, unless it differs from them in role or entry.
        int parentEnd = Math.max(pattern.lastIndexOf(':'), pattern.lastIndexOf('/')) + 1;
        String siblings = pattern.substring(0, parentEnd) + "*";
        boolean joins = parentEnd > 1
                && !pattern.contains("*")
                && registry.role(siblings) == role
                && KeyRole.ofName(siblings) == KeyRole.ofName(pattern)
                && registry.find(siblings).equals(registry.find(pattern));
        return cut(joins ? siblings : pattern);
    }

    private static String cut(String name) {
        return name.length() <= LONGEST_SHOWN ? name : name.substring(0, LONGEST_SHOWN) + "…";
    }
}
