package io.cachetriage.core.model.key;

import java.util.Locale;
import java.util.regex.Pattern;

/** Recognises the values that applications cache to say "no such row". */
public final class NullMarkers {
    /** Spring's serialised NullValue is 64 bytes. */
    public static final int LONGEST = 96;

    private static final Pattern PUNCTUATION = Pattern.compile("\\\\x00|[^\\p{L}\\p{N}]");
    private static final Pattern WORDS = Pattern.compile("|(?:cache|is|value|data)?"
            + "(?:null|nil|none|nul|empty|absent|miss|missing|undefined|na|notfound|notexist|norow)"
            + "(?:value|marker|object|placeholder|cache|true)?|.*nullvalue.*");

    private NullMarkers() {}

    public static boolean isMarker(byte[] value) {
        if (value.length > LONGEST) {
            return false;
        }
        String text = KeyText.decode(value).toLowerCase(Locale.ROOT);
        return text.equals("-1")
                || WORDS.matcher(PUNCTUATION.matcher(text).replaceAll("")).matches();
    }
}
