package io.cachetriage.connectors.slowlog;

import java.util.Arrays;
import java.util.function.Consumer;

/** Splits chunks of bytes into lines. Only a line that spans chunks is copied; one that is too long loses its middle. */
final class LineSplitter {
    /** Enough for the semicolon and carriage return that show where a statement ends. */
    private static final int KEPT_END = 2;

    private final int longest;
    private final Consumer<Line> sink;
    private final Line line = new Line();
    private byte[] held = new byte[1024];
    private int heldLength;

    LineSplitter(int longest, Consumer<Line> sink) {
        this.longest = longest;
        this.sink = sink;
    }

    void feed(byte[] chunk, int from, int to) {
        while (from < to) {
            // A truncated file starts with a hole of zeros if its writer kept its old position.
            if (heldLength == 0 && chunk[from] == 0) {
                from++;
                continue;
            }
            int end = lineEnd(chunk, from, to);
            if (end < to && heldLength == 0) {
                line.set(chunk, from, end);
                sink.accept(line);
            } else {
                hold(chunk, from, end);
                if (end < to) {
                    finish();
                }
            }
            from = end + 1;
        }
    }

    boolean midLine() {
        return heldLength > 0;
    }

    /** Hands over a last line that has no line feed. */
    void finish() {
        if (heldLength > 0) {
            line.set(held, 0, heldLength);
            heldLength = 0;
            sink.accept(line);
        }
    }

    private static int lineEnd(byte[] chunk, int from, int to) {
        for (int at = from; at < to; at++) {
            if (chunk[at] == '\n') {
                return at;
            }
        }
        return to;
    }

    private void hold(byte[] chunk, int from, int to) {
        int fitting = Math.min(to - from, longest - heldLength);
        if (heldLength + fitting > held.length) {
            held = Arrays.copyOf(held, Math.min(longest, 2 * (heldLength + fitting)));
        }
        System.arraycopy(chunk, from, held, heldLength, fitting);
        heldLength += fitting;
        for (int at = Math.max(from + fitting, to - KEPT_END); at < to; at++) {
            System.arraycopy(held, longest - KEPT_END + 1, held, longest - KEPT_END, KEPT_END - 1);
            held[longest - 1] = chunk[at];
        }
    }
}
