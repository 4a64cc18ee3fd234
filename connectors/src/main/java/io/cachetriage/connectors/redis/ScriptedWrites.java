package io.cachetriage.connectors.redis;

import io.cachetriage.connectors.redis.Wire.Name;
import io.cachetriage.core.activity.Activity;
import io.cachetriage.core.fix.access.Change;
import io.cachetriage.core.fix.access.KeyVersion;
import io.cachetriage.core.fix.access.Value;
import io.cachetriage.core.model.key.Bytes;
import java.util.ArrayList;
import java.util.List;

/** Compare-and-set by a short script that touches one key. */
record ScriptedWrites(RedisCache cache) {
    private static final Name EVAL = Name.of("eval");
    private static final Name EVALSHA = Name.of("evalsha");
    private static final int MOST_READS_OF_ONE_KEY = 5;
    private static final int WRITTEN = 1;
    private static final int MISSED = 2;

    // The digests are those of Value, and the commands are spelt as OwnCommands has it.
    private static final String SCRIPT = """
            if #KEYS == 0 then return 1 end
            local key, action, sizes, tolerance = KEYS[1], ARGV[1], ARGV[2] == 'true', tonumber(ARGV[3])
            local expected, digest, mostBytes, mostFields = tonumber(ARGV[4]), ARGV[5], tonumber(ARGV[6]), tonumber(ARGV[7])
            local target, leastLife = ARGV[8], tonumber(ARGV[9])
            local time = redis.call('tIME')
            local now = time[1] * 1000 + math.floor(time[2] / 1000)

            local deadline, missed = -2, 0
            if not sizes or redis.call('mEMORY', 'USAGE', key) then
              deadline = redis.call(tolerance == 0 and 'pEXPIRETIME' or 'pTTL', key)
              if deadline == -2 then missed = 2 elseif deadline >= 0 and tolerance > 0 then deadline = deadline + now end
            end
            if deadline ~= expected and (deadline < 0 or expected < 0 or math.abs(deadline - expected) > tolerance) then
              return missed
            end

            if deadline ~= -2 then
              local kind, found = redis.call('tYPE', key).ok, ''
              if kind == 'string' then
                local text = redis.call('gETRANGE', key, 0, mostBytes)
                if #text <= mostBytes then found = redis.sha1hex(text) end
              elseif kind == 'hash' and redis.call('hLEN', key) <= mostFields then
                local names, values, bytes, parts = redis.call('hKEYS', key), redis.call('hVALS', key), 0, {}
                for i = 1, #names do bytes = bytes + #names[i] + #values[i] end
                if bytes <= mostBytes then
                  for i = 1, #names do parts[i] = redis.sha1hex(names[i]) .. redis.sha1hex(values[i]) end
                  -- Lua compares strings in the server's locale, which may not be the order of their bytes.
                  table.sort(parts, function(a, b)
                    for i = 1, #a do
                      if a:byte(i) ~= b:byte(i) then return a:byte(i) < b:byte(i) end
                    end
                    return false
                  end)
                  found = redis.sha1hex(table.concat(parts))
                end
              end
              if found ~= digest then return 0 end
            end

            if action == 'DELETE' then
              redis.call('uNLINK', key)
            elseif action == 'REPLACE' then
              redis.call('sET', key, ARGV[10], 'KEEPTTL')
            elseif tonumber(target) < now + leastLife then
              return missed
            else
              -- On a missing key this does nothing, but it proves that the deadline can be set before anything is stored.
              local moved = redis.call('pEXPIREAT', key, target)
              if action == 'CREATE' then
                if #ARGV == 10 then redis.call('sET', key, ARGV[10]) else redis.call('hSET', key, unpack(ARGV, 10)) end
                moved = redis.call('pEXPIREAT', key, target)
              end
              return moved + missed
            end
            return 1
            """;
    private static final String SHA = new Value.Text(Bytes.utf8(SCRIPT)).digest();

    /** Without a key the script does nothing, but Redis keeps it. */
    static boolean isAllowed(Wire wire) {
        return wire.allows(EVAL.with(SCRIPT, 0)) && wire.allows(EVALSHA.with(SHA, 0));
    }

    List<Boolean> apply(List<Change> changes) {
        cache.announce(new Activity.CacheWork((long) MOST_READS_OF_ONE_KEY * changes.size(), 0, 0, 0));
        List<Wire.Reply> replies =
                cache.wire().send(changes.stream().map(this::call).toList());
        long misses =
                replies.stream().filter(reply -> (reply.number() & MISSED) != 0).count();
        if (misses > 0) {
            cache.announce(new Activity.CacheWork(0, misses, 0, 0));
        }
        return replies.stream().map(reply -> (reply.number() & WRITTEN) != 0).toList();
    }

    private Wire.Call call(Change change) {
        KeyVersion before = change.before();
        List<Object> arguments = new ArrayList<>(List.of(
                SHA,
                1,
                change.key(),
                change.action(),
                cache.inspector().seesSizes(),
                cache.deadlineTolerance().toMillis(),
                before.deadline(),
                before.digest(),
                before.depth().bytes(),
                before.depth().fields(),
                change.after().deadline(),
                RedisWriter.LEAST_LIFE.toMillis()));
        arguments.addAll(RedisWriter.arguments(change.value()));
        return new Wire.Call(EVALSHA, arguments);
    }
}
