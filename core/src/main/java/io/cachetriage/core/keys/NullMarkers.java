package io.cachetriage.core.keys;

import java.util.regex.Pattern;

/** Recognises the values that applications cache to say "no such row". */
public final class NullMarkers {
    /** Spring's serialised NullValue is 64 bytes. */
    public static final int LONGEST = 96;

    private static final Pattern MARKER = Pattern.compile(
            "[^\\p{L}\\p{N}]*(?:(?:cache|is|value|data)[_\\W]*)?"
                    + "(?:null|nil|none|nul|empty|absent|miss|missing|undefined|n/a|404|(?<=-)1|not[_ -]?found|no[_ -]?row)?"
                    + "(?:[_\\W]*(?:value|marker|object|placeholder|cache|true))?[^\\p{L}\\p{N}]*|.*\\.NullValue.*",
            Pattern.CASE_INSENSITIVE);

    private NullMarkers() {}

    public static boolean isMarker(byte[] value) {
        return value.length <= LONGEST
                && MARKER.matcher(KeyText.decode(value).replace("\\x00", "")).matches();
    }
}
