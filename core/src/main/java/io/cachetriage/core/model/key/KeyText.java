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

    /** Control characters are escaped so that a key cannot steer a terminal or break a line. */
    private static String printable(byte[] bytes, int from, int to) {
        String text = new String(bytes, from, to - from, StandardCharsets.UTF_8);
        StringBuilder shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isISOControl(c)) {
                shown.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
            } else {
                shown.append(c);
            }
        }
        return shown.toString();
    }
}
