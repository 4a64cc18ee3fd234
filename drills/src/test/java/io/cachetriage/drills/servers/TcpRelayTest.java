package io.cachetriage.drills.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import org.junit.jupiter.api.Test;

class TcpRelayTest {
    @Test
    void cutsOffOnlyThoseWhoGoThroughIt() {
        try (PrivateRedis redis = PrivateRedis.start();
                TcpRelay relay = TcpRelay.to(redis.port());
                RedisClient client = RedisClient.create("redis://127.0.0.1:" + relay.port())) {
            client.setOptions(ClientOptions.builder().autoReconnect(false).build());
            var relayed = client.connect().sync();
            relayed.set("a", "1");

            relay.cut();

            assertThatThrownBy(relayed::ping).isInstanceOf(RedisException.class);
            assertThatThrownBy(client::connect).isInstanceOf(RedisException.class);
            assertThat(redis.commands().get("a")).isEqualTo("1");

            relay.restore();

            assertThat(client.connect().sync().get("a")).isEqualTo("1");
        }
    }
}
