package io.cachetriage.connectors.redis;

import io.cachetriage.connectors.redis.Wire.Name;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.Value;
import io.cachetriage.core.model.key.Bytes;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Reads a key's size, deadline, type and small string with one command where four would cost the console twice as much. */
record ScriptedReads(Wire wire, Name deadlineCommand) {
    static final int MOST_READS_OF_ONE_KEY = 3;

    private static final Name EVAL = Name.of("eval");
    private static final Name EVALSHA = Name.of("evalsha");
    private static final String SCRIPT = """
            if #KEYS == 0 then return 1 end
            local key = KEYS[1]
            local memory = redis.call('mEMORY', 'USAGE', key)
            if not memory then return {0, -2, ''} end
            local deadline = redis.call(ARGV[1], key)
            if deadline == -2 or memory > tonumber(ARGV[2]) then return {memory, deadline, ''} end
            local kind = redis.call('tYPE', key).ok
            if kind ~= 'string' then return {memory, deadline, kind} end
            return {memory, deadline, kind, redis.call('gETRANGE', key, 0, ARGV[3])}
            """;
    private static final String SHA = new Value.Text(Bytes.utf8(SCRIPT)).digest();

    /**
     * What the script saw of one key.
     *
     * @param deadline the reply of the deadline's command
     * @param type empty for a key that is missing or too large
     * @param start of a string
     */
    record Glance(
            long memory,
            long deadline,
            String type,
            @Nullable Bytes start) {}

    /** Without a key the script does nothing, but Redis keeps it. */
    boolean isAllowed() {
        return wire.allows(EVAL.with(SCRIPT, 0)) && wire.allows(EVALSHA.with(SHA, 0));
    }

    List<Glance> read(List<Bytes> keys, Depth depth, ToLongFunction<Bytes> largest) {
        return wire
                .send(keys.stream()
                        .map(key -> EVALSHA.with(SHA, 1, key, deadlineCommand, largest.applyAsLong(key), depth.bytes()))
                        .toList())
                .stream()
                .map(reply -> new Glance(
                        reply.number(),
                        (Long) reply.parts().get(1),
                        reply.text(2),
                        reply.parts().size() > 3
                                ? Bytes.of((byte[]) reply.parts().get(3))
                                : null))
                .toList();
    }
}
