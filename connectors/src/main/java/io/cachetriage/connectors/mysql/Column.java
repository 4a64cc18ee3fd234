package io.cachetriage.connectors.mysql;

import io.cachetriage.core.fix.access.Rows;
import io.cachetriage.core.model.key.Bytes;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Set;

/** Reads a column's values as the server has them, where the driver's text for them is its own. */
record Column(int index, Column.Kind kind, int scale) {
    private static final Set<Integer> NUMBERS = Set.of(
            Types.TINYINT,
            Types.SMALLINT,
            Types.INTEGER,
            Types.BIGINT,
            Types.DECIMAL,
            Types.NUMERIC,
            Types.REAL,
            Types.FLOAT,
            Types.DOUBLE);
    private static final Set<Integer> BINARIES = Set.of(Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB);

    enum Kind {
        TEXT,
        JSON,
        BINARY,
        /** The driver would give {@code true} or {@code b'101'}. */
        BITS,
        /** The driver pads a fraction to six digits. */
        TIMESTAMP
    }

    static Column of(ResultSetMetaData about, int index) throws SQLException {
        return new Column(
                index, kind(about.getColumnType(index), about.getColumnTypeName(index)), about.getScale(index));
    }

    Rows.Cell read(ResultSet row) throws SQLException {
        if (kind == Kind.BINARY || kind == Kind.BITS) {
            byte[] raw = row.getBytes(index);
            if (raw == null) {
                return new Rows.Cell(null, false);
            }
            return kind == Kind.BITS
                    ? new Rows.Cell(Bytes.utf8(new BigInteger(1, raw).toString()), true)
                    : new Rows.Cell(Bytes.of(raw), false);
        }
        String text = row.getString(index);
        if (text != null && kind == Kind.TIMESTAMP && text.contains(".")) {
            text = text.substring(0, Math.min(text.length(), text.indexOf('.') + 1 + scale));
        }
        return new Rows.Cell(text == null ? null : Bytes.utf8(text), kind == Kind.JSON);
    }

    private static Kind kind(int type, String name) {
        if (name.equals("BIT")) {
            return Kind.BITS;
        } else if (name.equals("JSON") || NUMBERS.contains(type)) {
            return Kind.JSON;
        } else if (BINARIES.contains(type)) {
            return Kind.BINARY;
        }
        return type == Types.TIMESTAMP ? Kind.TIMESTAMP : Kind.TEXT;
    }
}
