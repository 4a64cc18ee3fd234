package io.cachetriage.connectors.redis;

import io.cachetriage.connectors.redis.Wire.Name;
import io.cachetriage.connectors.redis.Wire.Reply;
import io.cachetriage.core.fix.access.Value;
import io.cachetriage.core.model.key.Bytes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A script that takes one key, written as managed services want it: each command literal, on {@code KEYS[1]}. Without
 * arguments it must do nothing.
 */
record LuaScript(String source, String sha) {
    private static final Name EVAL = Name.of("eval");
    private static final Name EVALSHA = Name.of("evalsha");

    static LuaScript of(String source) {
        return new LuaScript(source, new Value.Text(Bytes.utf8(source)).digest());
    }

    /** Also loads it. A proxy may refuse a script without a key, and an ACL may refuse the probe's key. */
    boolean isAllowed(Wire wire, String probeKey) {
        return (wire.accepts(EVAL.with(source, 1, probeKey)) && wire.accepts(EVALSHA.with(sha, 1, probeKey)))
                || (wire.allows(EVAL.with(source, 0)) && wire.allows(EVALSHA.with(sha, 0)));
    }

    /** Each call is a key and then the arguments. Redis may drop a script at any time, and then has run nothing. */
    List<Reply> run(Wire wire, List<List<Object>> calls) {
        List<Reply> replies = new ArrayList<>(
                wire.send(calls.stream().map(call -> call(EVALSHA, sha, call)).toList()));
        List<Integer> dropped = IntStream.range(0, calls.size())
                .filter(i -> replies.get(i).equals(Reply.NO_SCRIPT))
                .boxed()
                .toList();
        Iterator<Reply> again = wire.send(dropped.stream()
                        .map(i -> call(EVAL, source, calls.get(i)))
                        .toList())
                .iterator();
        dropped.forEach(i -> replies.set(i, again.next()));
        return replies;
    }

    private static Wire.Call call(Name command, String script, List<Object> keyAndArguments) {
        List<Object> arguments = new ArrayList<>(keyAndArguments.size() + 2);
        arguments.add(script);
        arguments.add(1);
        arguments.addAll(keyAndArguments);
        return new Wire.Call(command, arguments);
    }
}
