package io.cachetriage.core.fix.access;

/** How much of a value is read. A larger value is not read at all. */
public enum Depth {
    /** Enough to see a null marker or a pointer. */
    BRIEF(128, 1),
    /** Enough for anything that a fix writes. */
    WHOLE(1 << 20, 512);

    private final int bytes;
    private final int fields;

    Depth(int bytes, int fields) {
        this.bytes = bytes;
        this.fields = fields;
    }

    public int bytes() {
        return bytes;
    }

    public int fields() {
        return fields;
    }

    public boolean covers(Value value) {
        return value.length() <= bytes
                && !(value instanceof Value.Hash hash && hash.fields().size() > fields);
    }
}
