package io.cachetriage.connectors.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.connectors.net.Route;
import io.cachetriage.core.activity.Activity;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.access.Value;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.survey.KeyRef;
import io.cachetriage.core.target.Address;
import io.cachetriage.core.target.Server;
import io.cachetriage.drills.servers.PrivateRedis;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A key may go between any two questions about it. Each is announced first, which is when these tests delete it. */
class VanishingKeysTest {
    private static final Bytes GOING = Bytes.utf8("goods:1");
    private static final Bytes EMPTY = Bytes.utf8("goods:2");

    private static PrivateRedis redis;
    private static Address address;

    private int questionsLeft = Integer.MAX_VALUE;

    @BeforeAll
    static void start() {
        redis = PrivateRedis.start();
        address = Address.parse(Server.REDIS, redis.uri());
    }

    @AfterAll
    static void stop() {
        redis.close();
    }

    @BeforeEach
    void fill() {
        redis.commands().setex(GOING.text(), 600, "article");
        redis.commands().setex(EMPTY.text(), 600, "");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void toAFixItIsMissingAndNoEmptyMarker(int question) {
        try (Wire wire = Wire.open(address, new RedisClients(Route.DIRECT))) {
            KeyInspector inspector = new KeyInspector(wire, "probe", this::count);
            questionsLeft = question;

            List<KeyState> states = inspector.inspect(List.of(GOING, EMPTY), Depth.BRIEF);

            assertThat(states).extracting(KeyState::exists).containsExactly(false, true);
            assertThat(states).extracting(KeyState::value).containsExactly(null, new Value.Text(Bytes.utf8("")));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void toTheSurveyItIsNoEmptyMarker(int question) {
        try (RedisKeyspace keyspace =
                new RedisKeyspace(new RedisClients(Route.DIRECT), (node, activity) -> count(activity))) {
            keyspace.use(List.of(address), false);
            KeyRef empty = new KeyRef(address.hostAndPort(), EMPTY);
            keyspace.begin();
            questionsLeft = question;

            Map<KeyRef, Bytes> starts = keyspace.starts(List.of(new KeyRef(address.hostAndPort(), GOING), empty), 10);

            assertThat(starts).isEqualTo(Map.of(empty, Bytes.utf8("")));
        }
    }

    private void count(Activity announced) {
        if (--questionsLeft == 0) {
            redis.commands().del(GOING.text());
        }
    }
}
