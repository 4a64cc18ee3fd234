package io.cachetriage.core.model.key;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Turns a key's bytes into text, reading JDK-serialised names without ever deserialising them. */
public final class KeyText {
    private static final String SERIALISED = "\u00ac\u00ed\u0000\u0005";
    private static final String STRING = SERIALISED + "t";
    private static final String LONG = SERIALISED + "sr\u0000\u000ejava.lang.Long";
    private static final String INTEGER = SERIALISED + "sr\u0000\u0011java.lang.Integer";
    private static final char FIRST_LAYOUT_CONTROL = '\u061c';
    private static final String LAYOUT_CONTROLS =
            "\u061c\u200e\u200f\u2028\u2029\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069";

    private KeyText() {}

    public static String decode(byte[] key) {
        // Spring's cache manager puts a plain prefix before the serialised part.
        String raw = new String(key, StandardCharsets.ISO_8859_1);
        int start = raw.indexOf(SERIALISED);
        if (start < 0) {
            return printable(key, 0, key.length);
        }
        String prefix = printable(key, 0, start);
        int text = start + STRING.length() + Short.BYTES;
        if (raw.startsWith(STRING, start) && text <= key.length) {
            return prefix + printable(key, text, key.length);
        }
        if (raw.startsWith(LONG, start)) {
            return prefix + ByteBuffer.wrap(key).getLong(key.length - Long.BYTES);
        }
        if (raw.startsWith(INTEGER, start)) {
            return prefix + ByteBuffer.wrap(key).getInt(key.length - Integer.BYTES);
        }
        return printable(key, 0, key.length);
    }

    private static String printable(byte[] bytes, int from, int to) {
        return printable(new String(bytes, from, to - from, StandardCharsets.UTF_8));
    }

    /** Escapes what could steer a terminal, break a line or reverse the text around it. */
    public static String printable(String text) {
        StringBuilder shown = null;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isISOControl(c) || (c >= FIRST_LAYOUT_CONTROL && LAYOUT_CONTROLS.indexOf(c) >= 0)) {
                shown = shown == null ? new StringBuilder(text.substring(0, i)) : shown;
                shown.append(HexFormat.of()
                        .withPrefix("\\x")
                        .formatHex(String.valueOf(c).getBytes(StandardCharsets.UTF_8)));
            } else if (shown != null) {
                shown.append(c);
            }
        }
        return shown == null ? text : shown.toString();
    }
}
