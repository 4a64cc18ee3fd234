package io.cachetriage.connectors.slowlog;

import static io.cachetriage.connectors.slowlog.Line.ascii;

import io.cachetriage.core.sql.SqlLexer;
import java.util.function.Consumer;

/**
 * Turns a slow log's bytes, in chunks of any size, into events. The log does not quote its SQL, so a line that looks
 * like a header is believed only after a semicolon, or where two of them follow each other.
 */
final class SlowLogReader {
    private static final byte[] CONNECTION_ID = ascii("Id:");
    private static final byte[] USE = ascii("use ");
    private static final byte[] SET_TIMESTAMP = ascii("SET timestamp=");
    private static final byte[] SET_INSERT_ID = ascii("SET insert_id=");
    private static final byte[] SET_LAST_INSERT_ID = ascii("SET last_insert_id=");

    private enum Place {
        BETWEEN_EVENTS,
        HEADER,
        /** After the server's {@code SET timestamp}, where even a {@code use} or a {@code #} is the statement's own. */
        BEFORE_SQL,
        SQL
    }

    private final Consumer<SlowLogEvent> sink;
    private final LineSplitter lines = new LineSplitter(EventDraft.LONGEST_SQL, this::read);
    private final EventDraft draft;
    private Place place = Place.BETWEEN_EVENTS;
    private LineKind previous = LineKind.TEXT;
    private boolean afterSemicolon;
    private long nextConnection;

    SlowLogReader(Consumer<SlowLogEvent> sink) {
        this(sink, new SqlLexer()::read);
    }

    SlowLogReader(Consumer<SlowLogEvent> sink, EventDraft.Lexing lexing) {
        this.sink = sink;
        draft = new EventDraft(lexing);
    }

    void feed(byte[] chunk, int from, int to) {
        lines.feed(chunk, from, to);
    }

    /** No more bytes for now: reports the last event if it is complete, and holds it back otherwise. */
    void pause() {
        if (place == Place.SQL && afterSemicolon && !lines.midLine()) {
            endEvent();
        }
    }

    /** No more bytes from this file: reports the last event as far as it got. */
    void finish() {
        lines.finish();
        endEvent();
        nextConnection = 0;
    }

    private void read(Line line) {
        LineKind kind = LineKind.of(line);
        if (kind == LineKind.ADMINISTRATOR_COMMAND && (place == Place.HEADER || place == Place.BEFORE_SQL)) {
            draft.addAdministratorCommand(line);
        }
        if (endsEvent(kind)) {
            endEvent();
        }
        if (kind == LineKind.OPENING) {
            noteConnection(line);
        }
        if (place == Place.BETWEEN_EVENTS) {
            if (kind == LineKind.FIGURES) {
                draft.begin(line, nextConnection);
                nextConnection = 0;
                place = Place.HEADER;
            }
        } else if (place == Place.HEADER) {
            readHeader(line, kind);
        } else {
            readSql(line);
        }
        previous = kind;
    }

    private boolean endsEvent(LineKind kind) {
        return switch (kind) {
            case BANNER -> true;
            case OPENING -> place != Place.SQL || afterSemicolon;
            case FIGURES -> place != Place.SQL || afterSemicolon || previous == LineKind.OPENING;
            case ADMINISTRATOR_COMMAND -> place != Place.SQL;
            case OTHER_COMMENT, TEXT -> false;
        };
    }

    private void noteConnection(Line line) {
        if (line.startsWith(LineKind.THREAD_ID)) {
            nextConnection = line.whole(LineKind.THREAD_ID.length);
        } else if (line.startsWith(LineKind.USER)) {
            nextConnection = line.whole(line.after(CONNECTION_ID, LineKind.USER.length));
        }
    }

    private void readHeader(Line line, LineKind kind) {
        if (kind != LineKind.TEXT || line.lastVisible() == 0 || line.startsWithIgnoringCase(USE)) {
            return;
        }
        if (line.startsWith(SET_TIMESTAMP) || line.startsWith(SET_INSERT_ID) || line.startsWith(SET_LAST_INSERT_ID)) {
            place = Place.BEFORE_SQL;
        } else {
            readSql(line);
        }
    }

    private void readSql(Line line) {
        byte last = line.lastVisible();
        if (last != 0 || place == Place.SQL) {
            draft.addSql(line);
            afterSemicolon = last == 0 ? afterSemicolon : last == ';';
            place = Place.SQL;
        }
    }

    private void endEvent() {
        if (place != Place.BETWEEN_EVENTS) {
            place = Place.BETWEEN_EVENTS;
            sink.accept(draft.toEvent());
        }
    }
}
