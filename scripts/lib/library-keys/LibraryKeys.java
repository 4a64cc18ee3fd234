import com.alicp.jetcache.Cache;
import com.alicp.jetcache.redis.lettuce.RedisLettuceCacheBuilder;
import com.alicp.jetcache.support.Fastjson2KeyConvertor;
import com.alicp.jetcache.support.Fastjson2ValueEncoder;
import com.alicp.jetcache.support.JavaValueEncoder;
import com.alicp.jetcache.support.Kryo5ValueEncoder;
import io.lettuce.core.Range;
import io.lettuce.core.RedisClient;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import java.io.Serializable;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.redisson.Redisson;
import org.redisson.api.RateType;
import org.redisson.api.RedissonClient;
import org.redisson.api.stream.StreamAddArgs;
import org.redisson.codec.JsonJacksonCodec;
import org.redisson.config.Config;
import org.redisson.spring.cache.CacheConfig;
import org.redisson.spring.cache.RedissonSpringCacheManager;
import org.springframework.cache.interceptor.SimpleKey;
import org.springframework.data.redis.cache.RedisCacheConfiguration;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.cache.RedisCacheWriter;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.serializer.RedisSerializationContext.SerializationPair;
import org.springframework.data.redis.serializer.RedisSerializer;
import org.springframework.session.FindByIndexNameSessionRepository;
import org.springframework.session.Session;
import org.springframework.session.SessionRepository;
import org.springframework.session.data.redis.RedisIndexedSessionRepository;
import org.springframework.session.data.redis.RedisSessionRepository;

/** Has the real libraries write to an empty Redis on a loopback port, and prints what they wrote. */
public final class LibraryKeys {
    private static final Duration TTL = Duration.ofMinutes(10);

    private final RedisClient client;
    private final RedisCommands<byte[], byte[]> redis;
    private final LettuceConnectionFactory connections;
    private final RedissonClient redisson;

    /** An entity. */
    public static final class Goods implements Serializable {
        private static final long serialVersionUID = 1;
        public long id = 7;
        public String name = "Green tea";
        public int price = 5;
    }

    private LibraryKeys(int port) {
        client = RedisClient.create("redis://127.0.0.1:" + port);
        redis = client.connect(ByteArrayCodec.INSTANCE).sync();
        connections = new LettuceConnectionFactory("127.0.0.1", port);
        connections.start();
        Config config = new Config();
        config.useSingleServer().setAddress("redis://127.0.0.1:" + port);
        redisson = Redisson.create(config);
    }

    public static void main(String[] arguments) {
        int status = 1;
        try {
            LibraryKeys keys = new LibraryKeys(Integer.parseInt(arguments[0]));
            System.out.println("# Written by scripts/library-keys: what it is, who wrote it, type, key, elements.");
            keys.springCache();
            keys.springSession();
            keys.redisson();
            keys.jetCache();
            status = 0;
        } catch (RuntimeException | LinkageError failed) {
            failed.printStackTrace();
        }
        System.exit(status);
    }

    private void springCache() {
        RedisCacheConfiguration jdk =
                RedisCacheConfiguration.defaultCacheConfig().entryTtl(TTL);
        RedisCacheManager manager = manager(jdk);
        for (String name : List.of("goods", "users", "userProfile", "stockItems", "sysConfig", "areaCodes")) {
            manager.getCache(name).put(7, new Goods());
        }
        manager.getCache("product").put("findByCode::A100", new Goods());
        manager.getCache("pages").put(new SimpleKey(1, 20), new ArrayList<>(List.of(new Goods())));
        manager.getCache("brands").put(SimpleKey.EMPTY, new ArrayList<>(List.of("Acme")));
        manager.getCache("book").put("sherlock", new Goods());
        manager.getCache("order").put("3f2b8c1e-5d4a-4b6f-9a7c-2e1d0c9b8a76", new Goods());
        print("cache", "Spring Cache");
        manager.getCache("titles").put(7, "Green tea");
        manager.getCache("prices").put(7, 5L);
        print("cache", "Spring Cache, scalars");
        manager.getCache("goods").put(404, null);
        print("marker", "Spring Cache");
        manager(jdk.serializeValuesWith(SerializationPair.fromSerializer(new Json())))
                .getCache("goods")
                .put(7, new Goods());
        print("cache", "Spring Cache, JSON");
        RedisTemplate<Object, Object> template = template();
        template.opsForValue().set("goods:7", new Goods(), TTL);
        template.opsForHash().putAll("shop:7", Map.of("name", "Green tea", "price", 5));
        print("cache", "RedisTemplate");
        template.opsForValue().set("pay:7", "3f2b8c1e-5d4a-4b6f-9a7c-2e1d0c9b8a76", TTL);
        template.opsForValue().set("reg:13800000000", "482913", TTL);
        template.opsForValue().set("tries:7", 3, TTL);
        template.opsForValue().set("hits:7", 3L, TTL);
        template.opsForValue().set("sent:7", true, TTL);
        template.opsForList().rightPush("mail:7", new Goods());
        print("other", "RedisTemplate");
    }

    private void springSession() {
        for (String namespace : List.of("spring:session", "shop")) {
            RedisTemplate<String, Object> template = template();
            template.setKeySerializer(RedisSerializer.string());
            template.setHashKeySerializer(RedisSerializer.string());
            RedisSessionRepository plain = new RedisSessionRepository(template);
            plain.setRedisKeyNamespace(namespace);
            logIn(plain);
            RedisIndexedSessionRepository indexed = new RedisIndexedSessionRepository(template);
            indexed.setRedisKeyNamespace(namespace);
            logIn(indexed);
            print("other", "Spring Session");
        }
    }

    private void redisson() {
        redisson.getBucket("goods:7").set(new Goods(), TTL);
        redisson.getBucket("brand:7", new JsonJacksonCodec()).set(new Goods(), TTL);
        redisson.getMap("shop:7").putAll(Map.of("name", "Green tea", "price", 5));
        print("cache", "Redisson");
        new RedissonSpringCacheManager(redisson).getCache("goods").put(7L, new Goods());
        print("cache", "Redisson's Spring cache");
        new RedissonSpringCacheManager(redisson, Map.of("goods", new CacheConfig(TTL.toMillis(), 0)))
                .getCache("goods")
                .put(7L, new Goods());
        print("deadline", "Redisson's Spring cache with a TTL");
        redisson.getLock("order:pay:7").lock(10, TimeUnit.MINUTES);
        redisson.getFairLock("order:8").lock(10, TimeUnit.MINUTES);
        redisson.getSpinLock("order:9").lock(10, TimeUnit.MINUTES);
        redisson.getFencedLock("order:10").lock(10, TimeUnit.MINUTES);
        redisson.getReadWriteLock("goods:7").readLock().lock(10, TimeUnit.MINUTES);
        redisson.getReadWriteLock("goods:8").writeLock().lock(10, TimeUnit.MINUTES);
        redisson.getSemaphore("seats:7").trySetPermits(5);
        redisson.getPermitExpirableSemaphore("seats:8").trySetPermits(5);
        redisson.getCountDownLatch("start:7").trySetCount(2);
        redisson.getAtomicLong("sold:7").set(41);
        redisson.getRateLimiter("api:7").trySetRate(RateType.OVERALL, 10, TTL);
        redisson.getRateLimiter("api:7").tryAcquire();
        redisson.getBloomFilter("ids").tryInit(100, 0.03);
        for (int id = 0; id < 100; id++) {
            redisson.getBloomFilter("ids").add(id);
        }
        redisson.getHyperLogLog("visitors:7").add("someone");
        redisson.getIdGenerator("orders").tryInit(1, 100);
        redisson.getQueue("mail").add(new Goods());
        redisson.getDelayedQueue(redisson.getQueue("later")).offer(new Goods(), 10, TimeUnit.MINUTES);
        redisson.getStream("events").add(StreamAddArgs.entry("goods", new Goods()));
        redisson.getBucket("reg:13800000000").set("482913", TTL);
        redisson.getBucket("pay:7").set("3f2b8c1e-5d4a-4b6f-9a7c-2e1d0c9b8a76", TTL);
        redisson.getBucket("tries:7").set(3, TTL);
        print("other", "Redisson");
    }

    private void jetCache() {
        Map<String, Function<Object, byte[]>> encoders = Map.of(
                "Java", JavaValueEncoder.INSTANCE,
                "Kryo", Kryo5ValueEncoder.INSTANCE,
                "Fastjson2", Fastjson2ValueEncoder.INSTANCE);
        for (String name : List.of("Java", "Kryo", "Fastjson2")) {
            Cache<Object, Object> cache = RedisLettuceCacheBuilder.createRedisLettuceCacheBuilder()
                    .redisClient(client)
                    .keyPrefix("goodsCache-")
                    .keyConvertor(Fastjson2KeyConvertor.INSTANCE)
                    .valueEncoder(encoders.get(name))
                    .expireAfterWrite(10, TimeUnit.MINUTES)
                    .buildCache();
            cache.put(7L, new Goods());
            cache.put("tea", new Goods());
            cache.put(List.of(1, 20), new Goods());
            cache.put(8L, "Green tea");
            print("deadline", "JetCache, " + name);
            cache.put(404L, null);
            print("marker", "JetCache, " + name);
            cache.tryLock(9L, 10, TimeUnit.MINUTES);
            print("other", "JetCache, " + name);
        }
    }

    private static <S extends Session> void logIn(SessionRepository<S> sessions) {
        S session = sessions.createSession();
        session.setAttribute(FindByIndexNameSessionRepository.PRINCIPAL_NAME_INDEX_NAME, "user7");
        sessions.save(session);
    }

    private RedisCacheManager manager(RedisCacheConfiguration settings) {
        return RedisCacheManager.builder(RedisCacheWriter.create(connections, writer -> writer.immediateWrites()))
                .cacheDefaults(settings)
                .build();
    }

    private <K> RedisTemplate<K, Object> template() {
        RedisTemplate<K, Object> template = new RedisTemplate<>();
        template.setConnectionFactory(connections);
        template.afterPropertiesSet();
        return template;
    }

    /** Prints every key, and empties Redis. */
    private void print(String kind, String library) {
        List<String> lines = new ArrayList<>();
        for (byte[] key : redis.keys("*".getBytes(StandardCharsets.UTF_8))) {
            String type = redis.type(key);
            // A cache's companions, such as its deadlines and its options, hold no entry.
            String own = escaped(key).contains("redisson_") ? "other" : kind;
            List<String> line = new ArrayList<>(List.of(own, library, type, escaped(key)));
            elements(type, key).forEach(element -> line.add(escaped(element)));
            lines.add(String.join("\t", line));
        }
        lines.stream().sorted().forEach(System.out::println);
        redis.flushall();
    }

    private List<byte[]> elements(String type, byte[] key) {
        List<byte[]> elements = new ArrayList<>();
        Map<byte[], byte[]> fields = Map.of();
        switch (type) {
            case "string" -> elements.add(redis.get(key));
            case "list" -> elements.addAll(redis.lrange(key, 0, -1));
            case "set" -> elements.addAll(redis.smembers(key));
            case "zset" -> elements.addAll(redis.zrange(key, 0, -1));
            case "hash" -> fields = redis.hgetall(key);
            default -> fields = redis.xrange(key, Range.unbounded()).get(0).getBody();
        }
        fields.forEach((name, value) -> elements.addAll(List.of(name, value)));
        return elements;
    }

    private static String escaped(byte[] bytes) {
        return URLEncoder.encode(new String(bytes, StandardCharsets.ISO_8859_1), StandardCharsets.ISO_8859_1)
                .replace("%3A", ":");
    }

    @SuppressWarnings("removal")
    private static final class Json
            extends org.springframework.data.redis.serializer.GenericJackson2JsonRedisSerializer {}
}
