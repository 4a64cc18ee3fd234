package io.cachetriage.core.keys;

import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What a key is for, guessed from the words in its name. */
public enum KeyRole {
    CACHE,
    LOCK,
    /** Sessions, tokens and one-time codes, whose names are secrets. */
    LOGIN,
    NULL_MARKER;

    private static final Pattern LOGIN_WORD =
            Pattern.compile("session|token|login|captcha|secret|passw|jwt|oauth|apikey|verif|令牌|登录|验证码"
                    + "|^(?:sid|sess|auth|access|refresh|otp|sso|csrf|nonce|bearer)$");
    private static final Set<String> LOCK_WORDS = Set.of("lock", "locks", "mutex", "redlock", "lease", "锁");
    private static final Set<String> MARKER_WORDS =
            Set.of("null", "nil", "absent", "missing", "notfound", "none", "empty", "空值");

    /** The part of a login word that makes it one. */
    static String loginStem(String word) {
        return LOGIN_WORD
                .matcher(word.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .findFirst()
                .orElse("");
    }

    static KeyRole ofWord(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        if (LOGIN_WORD.matcher(lower).find()) {
            return LOGIN;
        }
        if (LOCK_WORDS.contains(lower)) {
            return LOCK;
        }
        return MARKER_WORDS.contains(lower) ? NULL_MARKER : CACHE;
    }
}
