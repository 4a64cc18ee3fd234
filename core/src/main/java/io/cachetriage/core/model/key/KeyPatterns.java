package io.cachetriage.core.model.key;

import io.cachetriage.core.model.observation.RecentMap;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Groups keys into patterns. Numbers, UUIDs and hashes are variable on sight. A word is variable once its place has
 * held more different words than a namespace would, as with {@code user:alice}. Not thread-safe.
 */
public final class KeyPatterns {
    private static final int MOST_WORDS_IN_ONE_PLACE = 64;
    private static final int MOST_PLACES = 2048;
    private static final int SHORTEST_SECRET = 40;
    private static final String STAND_IN = "(?:phone|email)#\\p{XDigit}{6}";
    private static final Pattern PART = Pattern.compile("(?<opaque>"
            + "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"
            + "|" + STAND_IN + ")"
            + "|(?<slug>(?<=[:/])(?=[^:/]*[0-9])[\\p{L}\\p{N}]++(?:-[\\p{L}\\p{N}]++){2,}+(?=[:/]|$))"
            + "|(?<number>(?:(?<![\\p{L}\\p{N}])-)?[0-9]+(?![\\p{L}\\p{N}]))"
            + "|[\\p{L}\\p{N}\\uFFFD]+?(?=[^\\p{L}\\p{N}\\uFFFD]|\\z|" + STAND_IN + ")");
    private static final Pattern VERSION = Pattern.compile("(?i)(?:v|ver|r|rev)[0-9]{1,4}");
    private static final Pattern WORD_THEN_NUMBER = Pattern.compile("(\\p{L}+)([0-9]+)");
    private static final Pattern HASH = Pattern.compile("\\p{XDigit}{8,}");

    private final Map<String, Map<String, KeyRole>> wordsByPlace = new RecentMap<>(MOST_PLACES);
    private final Redactor redactor;
    private final int mostFirstWords;

    public KeyPatterns(Redactor redactor) {
        this(redactor, MOST_WORDS_IN_ONE_PLACE);
    }

    public KeyPatterns(Redactor redactor, int mostFirstWords) {
        this.redactor = redactor;
        this.mostFirstWords = mostFirstWords;
    }

    public KeyShape shape(String key) {
        String text = redactor.mask(key);
        Draft draft = new Draft();
        Matcher part = PART.matcher(text);
        int position = 0;
        while (part.find()) {
            draft.pattern.append(text, position, part.start());
            position = part.end();
            if (part.group("opaque") != null) {
                draft.pattern.append('*');
            } else if (part.group("slug") != null) {
                addSlug(draft, part.group());
            } else if (part.group("number") != null) {
                draft.number(part.group());
            } else {
                addWord(draft, part.group(), position == text.length());
            }
            if (draft.role == KeyRole.LOGIN) {
                // The secret may stand before the telling word, after it or within it, so only that word is kept.
                return new KeyShape("*" + draft.loginWord + "*", KeyRole.LOGIN, null);
            }
        }
        String pattern = draft.pattern.append(text, position, text.length()).toString();
        return new KeyShape(pattern, draft.role, draft.id);
    }

    /** The key as it may be shown and stored. */
    public String safeName(String key, KeyShape shape) {
        return shape.role() == KeyRole.LOGIN ? shape.pattern() : redactor.mask(key);
    }

    private void addWord(Draft draft, String word, boolean last) {
        long digits = word.chars().filter(Character::isDigit).count();
        Matcher numbered = WORD_THEN_NUMBER.matcher(word);
        if (HASH.matcher(word).matches() && digits > 0) {
            draft.pattern.append('*');
        } else if (word.length() >= SHORTEST_SECRET || word.startsWith("eyJ")) {
            // Long and not hexadecimal, or a JSON web token: a credential, whatever it is filed under.
            draft.role = KeyRole.LOGIN;
        } else if (digits == 0
                || KeyRole.ofWord(word) == KeyRole.LOGIN
                || VERSION.matcher(word).matches()) {
            addLiteral(draft, word);
        } else if (numbered.matches() && (last || digits > 2)) {
            addLiteral(draft, numbered.group(1));
            draft.number(numbered.group(2));
        } else if (!last && word.length() <= 8) {
            addLiteral(draft, word);
        } else {
            draft.pattern.append('*');
        }
    }

    /** Hyphenated words and numbers that fill one place, as in {@code page/green-tea-2}, are one name. */
    private static void addSlug(Draft draft, String slug) {
        draft.pattern.append('*');
        Stream.of(slug.split("-", -1))
                .map(KeyRole::ofWord)
                .filter(role -> role == KeyRole.LOGIN)
                .findFirst()
                .ifPresent(login -> draft.role = login);
    }

    private void addLiteral(Draft draft, String word) {
        Map<String, KeyRole> words = wordsByPlace.computeIfAbsent(draft.pattern.toString(), place -> new HashMap<>());
        // A login word stays recognised in a crowded place, or the key behind it would be shown.
        boolean crowded = words.size() >= (draft.pattern.isEmpty() ? mostFirstWords : MOST_WORDS_IN_ONE_PLACE);
        KeyRole role = crowded ? KeyRole.ofWord(word) : words.computeIfAbsent(word, KeyRole::ofWord);
        boolean namespace = draft.pattern.isEmpty() && words.containsKey(word);
        draft.pattern.append(crowded && !namespace ? "*" : word);
        if (role == KeyRole.LOGIN) {
            draft.loginWord = KeyRole.loginStem(word);
        }
        if (role != KeyRole.CACHE) {
            draft.role = role;
        }
    }

    private static final class Draft {
        final StringBuilder pattern = new StringBuilder();
        KeyRole role = KeyRole.CACHE;
        String loginWord = "token";

        @Nullable
        Long id;

        void number(String digits) {
            if (pattern.isEmpty() || pattern.charAt(pattern.length() - 1) != '*') {
                pattern.append('*');
            }
            try {
                id = Long.valueOf(digits);
            } catch (NumberFormatException beyondLong) {
                id = null;
            }
        }
    }
}
