package io.cachetriage.connectors.redis;

import io.cachetriage.core.model.key.KeyText;
import io.cachetriage.core.model.key.NullMarkers;
import io.cachetriage.core.model.sampling.KeyAccess;
import io.cachetriage.core.model.sampling.RawKey;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads one line of MONITOR, such as {@code +1700000000.123456 [0 10.0.0.5:4242] "GET" "goods:7"}. Only keys leave it:
 * a value is looked at just long enough to see whether it is a null marker. The line may be cut short.
 */
final class MonitorLine {
    private final byte[] line;
    private final int end;
    private final Consumer<KeyAccess> sink;
    private int position = 1;
    private long micros;
    private int database;

    private MonitorLine(byte[] line, int end, Consumer<KeyAccess> sink) {
        this.line = line;
        this.end = end;
        this.sink = sink;
    }

    /** False for a command of the console's own. */
    static boolean read(byte[] line, int length, Consumer<KeyAccess> sink) {
        return new MonitorLine(line, length, sink).read();
    }

    private boolean read() {
        micros = number() * 1_000_000;
        position++;
        micros += number();
        position += " [".length();
        database = (int) number();
        // The client may hold brackets of its own, as an IPv6 address does.
        while (position + 2 < end
                && !(line[position] == ']' && line[position + 1] == ' ' && line[position + 2] == '"')) {
            position++;
        }
        position++;
        byte[] name = next(RawKey.LONGEST);
        if (name == null || OwnCommands.isOwn(name)) {
            return name == null;
        }
        String command = new String(name, StandardCharsets.US_ASCII).toLowerCase(Locale.ROOT);
        if (Commands.READS_ONE_KEY.contains(command)) {
            emit(KeyAccess.Type.READ, next(RawKey.LONGEST), 0);
        } else if (Commands.READS_EVERY_ARGUMENT.contains(command)) {
            emitEach(KeyAccess.Type.READ);
        } else if (Commands.DELETES.contains(command)) {
            emitEach(KeyAccess.Type.DELETE);
        } else if (Commands.STORES.contains(command)) {
            store(command);
        }
        return true;
    }

    private void store(String command) {
        switch (command) {
            case "mset", "msetnx" -> {
                while (hasNext()) {
                    emitStore(next(RawKey.LONGEST));
                }
            }
            case "set", "setnx" -> emitStore(next(RawKey.LONGEST));
            case "setex", "psetex", "json.set" -> {
                byte[] key = next(RawKey.LONGEST);
                next(0);
                emitStore(key);
            }
            default -> {
                byte[] key = next(RawKey.LONGEST);
                byte[] part = next(NullMarkers.LONGEST);
                byte[] value = hasNext() ? next(NullMarkers.LONGEST) : null;
                // A collection is a marker when its only member, or its only field's name or value, reads as one.
                boolean marker =
                        !hasNext() && (isMarker(part) || (value != null && value.length > 0 && isMarker(value)));
                emit(marker ? KeyAccess.Type.STORE_MARKER : KeyAccess.Type.STORE, key, Arrays.hashCode(part));
            }
        }
    }

    private void emitStore(byte @Nullable [] key) {
        byte[] value = next(NullMarkers.LONGEST);
        if (isMarker(value)) {
            emit(KeyAccess.Type.STORE_MARKER, key, 0);
        } else if (value != null && KeyText.decode(value).length() <= KeyAccess.SMALL_BYTES) {
            emit(KeyAccess.Type.STORE_SMALL, key, 0);
        } else {
            emit(KeyAccess.Type.STORE, key, 0);
        }
    }

    private static boolean isMarker(byte @Nullable [] value) {
        return value != null && NullMarkers.isMarker(value);
    }

    private void emitEach(KeyAccess.Type type) {
        while (hasNext()) {
            emit(type, next(RawKey.LONGEST), 0);
        }
    }

    private void emit(KeyAccess.Type type, byte @Nullable [] key, int part) {
        if (key != null) {
            sink.accept(new KeyAccess(type, RawKey.of(database, key), null, micros, part, ""));
        }
    }

    private long number() {
        long value = 0;
        while (position < end && line[position] >= '0' && line[position] <= '9') {
            value = value * 10 + (line[position++] - '0');
        }
        return value;
    }

    private boolean hasNext() {
        return position + 1 < end && line[position] == ' ' && line[position + 1] == '"';
    }

    /** The next argument, or null if there is none, it is cut off or it is longer than {@code longest}. */
    private byte @Nullable [] next(int longest) {
        if (!hasNext()) {
            return null;
        }
        position += 2;
        ByteArrayOutputStream argument = new ByteArrayOutputStream();
        while (position < end && line[position] != '"') {
            int value = line[position++];
            if (value == '\\') {
                value = unescape();
            }
            if (argument.size() <= longest) {
                argument.write(value);
            }
        }
        boolean whole = position++ < end && argument.size() <= longest;
        return whole ? argument.toByteArray() : null;
    }

    private int unescape() {
        int code = position < end ? line[position++] : 0;
        if (code == 'x' && position + 1 < end) {
            position += 2;
            return Character.digit(line[position - 2], 16) * 16 + Character.digit(line[position - 1], 16);
        }
        return switch (code) {
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'a' -> 7;
            case 'b' -> '\b';
            default -> code;
        };
    }
}
