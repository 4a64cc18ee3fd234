package io.cachetriage.drills.shop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.cachetriage.drills.workload.KeyNaming;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.Delay;
import io.lettuce.core.resource.NettyCustomizer;
import io.netty.bootstrap.Bootstrap;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** An application server's connection to Redis. Commands wait for a flush, since a system call for each would cost most of the CPU. */
final class RedisLink {
    /** Long enough that a busy machine does not send the shop past a healthy cache. */
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private static final Duration RECONNECT = Duration.ofMillis(100);
    private static final int MAX_QUEUED = 50_000;
    private static final int BATCH = 500;

    private final StatefulRedisConnection<String, String> connection;

    /** One connection for each application server, under its name and from its address. */
    static List<RedisLink> connectAll(int port, KeyNaming naming) {
        ClientResources shared = ClientResources.builder()
                .reconnectDelay(Delay.constant(RECONNECT))
                .build();
        return IntStream.range(0, ClientAddresses.SERVERS)
                .mapToObj(server -> new RedisLink(shared, server, port, naming))
                .toList();
    }

    private RedisLink(ClientResources shared, int server, int port, KeyNaming naming) {
        NettyCustomizer fromOwnAddress = new NettyCustomizer() {
            @Override
            public void afterBootstrapInitialized(Bootstrap bootstrap) {
                ClientAddresses.of(server).ifPresent(address -> bootstrap.localAddress(address, 0));
            }
        };
        RedisClient client = RedisClient.create(
                shared.mutate().nettyCustomizer(fromOwnAddress).build(),
                RedisURI.Builder.redis("127.0.0.1", port)
                        .withClientName("web-" + (server + 1))
                        .withTimeout(TIMEOUT)
                        .build());
        client.setOptions(ClientOptions.builder()
                .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
                .requestQueueSize(MAX_QUEUED)
                .timeoutOptions(TimeoutOptions.enabled(TIMEOUT))
                .build());
        connection = client.connect(new Codec(naming));
        connection.setAutoFlushCommands(false);
    }

    RedisAsyncCommands<String, String> commands() {
        return connection.async();
    }

    void flush() {
        connection.flushCommands();
    }

    <T> T await(CompletionStage<T> reply) {
        flush();
        return reply.toCompletableFuture().join();
    }

    /** Sends many commands, in batches that let the customers' commands through between them. */
    void inBatches(int count, IntFunction<CompletionStage<?>> command) {
        for (int i = 0; i < count; i++) {
            CompletionStage<?> reply = command.apply(i);
            if (i % BATCH == BATCH - 1 || i == count - 1) {
                await(reply);
            }
        }
    }

    /** A value has a byte for each character, so that it can be binary. */
    private record Codec(KeyNaming naming) implements RedisCodec<String, String> {
        @Override
        public ByteBuffer encodeKey(String key) {
            return ByteBuffer.wrap(naming.bytes(key));
        }

        @Override
        public ByteBuffer encodeValue(String value) {
            return ByteBuffer.wrap(value.getBytes(ISO_8859_1));
        }

        @Override
        public String decodeKey(ByteBuffer bytes) {
            return decodeValue(bytes);
        }

        @Override
        public String decodeValue(ByteBuffer bytes) {
            byte[] text = new byte[bytes.remaining()];
            bytes.get(text);
            return new String(text, ISO_8859_1);
        }
    }
}
