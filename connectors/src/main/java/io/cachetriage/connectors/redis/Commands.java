package io.cachetriage.connectors.redis;

import java.util.Set;

/** The commands that matter to a cache, by what they do. */
final class Commands {
    static final Set<String> READS_ONE_KEY = Set.of(
            "get",
            "getex",
            "getdel",
            "getrange",
            "getbit",
            "strlen",
            "ttl",
            "pttl",
            "type",
            "hget",
            "hmget",
            "hgetall",
            "hkeys",
            "hvals",
            "hlen",
            "hexists",
            "lrange",
            "lindex",
            "llen",
            "smembers",
            "sismember",
            "smismember",
            "scard",
            "srandmember",
            "zrange",
            "zrevrange",
            "zrangebyscore",
            "zrevrangebyscore",
            "zscore",
            "zrank",
            "zrevrank",
            "zcard",
            "zcount",
            "json.get");
    static final Set<String> READS_EVERY_ARGUMENT = Set.of("mget", "exists");
    static final Set<String> STORES = Set.of(
            "set",
            "setex",
            "psetex",
            "setnx",
            "mset",
            "msetnx",
            "hset",
            "hmset",
            "hsetnx",
            "rpush",
            "lpush",
            "sadd",
            "zadd",
            "json.set");
    static final Set<String> DELETES = Set.of("del", "unlink");
    static final Set<String> DEADLINES = Set.of("expire", "pexpire", "expireat", "pexpireat");
    static final Set<String> FLUSHES = Set.of("flushall", "flushdb", "swapdb");

    private Commands() {}
}
