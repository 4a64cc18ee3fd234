package io.cachetriage.connectors.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.core.model.sampling.KeyAccess;
import io.cachetriage.core.model.sampling.RawKey;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MonitorLineTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            [0 10.0.0.5:4242] "GET" "goods:7"                    | READ 0 goods:7
            [3 [::1]:4242] "mget" "a" "b"                        | READ 3 a, READ 3 b
            [0 unix:/run/redis.sock] "DEL" "a" "b"               | DELETE 0 a, DELETE 0 b
            [0 lua] "get" "a] \\"b"                              | READ 0 a] "b
            [0 h:1] "SET" "a" "{\\"name\\":\\"green tea\\"}" |  STORE 0 a
            [0 h:1] "SETEX" "a" "60" ""                          | STORE_MARKER 0 a
            [0 h:1] "MSET" "a" "1" "b" "null"                    | STORE_TINY 0 a, STORE_MARKER 0 b
            [0 h:1] "HSET" "a" "__null__" "1"                    | STORE_MARKER 0 a
            [0 h:1] "HSET" "a" "promo" "null" "name" "tea"       | STORE 0 a
            [0 h:1] "SET" "a" "cut off in the val                | STORE 0 a
            [0 h:1] "MGET" "a" "cut off in the k                 | READ 0 a
            [0 h:1] "AUTH" "hunter2"                             | ''
            [0 h:1] "INCR" "views"                               | ''
            """)
    void keepsOnlyKeys(String rest, String expected) {
        String seen = read(rest).stream()
                .map(access -> access.type() + " " + access.key().database() + " "
                        + access.key().name())
                .collect(Collectors.joining(", "));

        assertThat(seen).isEqualTo(expected);
    }

    @Property(seed = "1", tries = 300)
    void anyKeyComesBackByteForByte(@ForAll @Size(max = 200) byte[] key) {
        StringBuilder quoted = new StringBuilder();
        for (byte value : key) {
            quoted.append(
                    value == '"' || value == '\\'
                            ? "\\" + (char) value
                            : value >= ' ' && value <= '~'
                                    ? String.valueOf((char) value)
                                    : "\\x" + HexFormat.of().toHexDigits(value));
        }

        assertThat(read("[0 h:1] \"GET\" \"" + quoted + "\""))
                .containsExactly(
                        new KeyAccess(KeyAccess.Type.READ, RawKey.of(0, key), null, 1_700_000_000_000_042L, 0, ""));
    }

    private static List<KeyAccess> read(String rest) {
        byte[] line = ("+1700000000.000042 " + rest + "\r\n").getBytes(StandardCharsets.US_ASCII);
        List<KeyAccess> accesses = new ArrayList<>();
        MonitorLine.read(line, line.length, accesses::add);
        return accesses;
    }
}
