package io.cachetriage.connectors.fixes;

import io.cachetriage.connectors.http.Pages;
import io.cachetriage.connectors.mysql.ReadOnlySql;
import io.cachetriage.connectors.net.Route;
import io.cachetriage.connectors.redis.Primaries;
import io.cachetriage.connectors.redis.RedisClients;
import io.cachetriage.connectors.redis.streams.LargeValueMarker;
import io.cachetriage.connectors.storage.journal.ActivityLog;
import io.cachetriage.core.fix.access.Access;
import io.cachetriage.core.fix.access.SqlReader;
import io.cachetriage.core.fix.access.ValueStructure;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.target.Address;
import io.cachetriage.core.target.Profile;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A session that reads. */
class LiveAccess implements Access {
    private final Primaries cache;
    private final @Nullable ReadOnlySql database;
    private final Pages pages;

    LiveAccess(Profile profile, Route route, ActivityLog log, Map<String, String> environment) {
        Address redis = profile.target().redis();
        Address mysql = profile.target().mysql();
        cache = new Primaries(
                redis,
                new RedisClients(
                        route,
                        LargeValueMarker.of(log.dataFolder(), profile.target().redisName())),
                profile.keySampling(),
                (server, activity) -> log.publish(profile.target().redisName(), server, activity));
        database = mysql == null ? null : new ReadOnlySql(mysql, route, cache::announce);
        pages = new Pages(environment, route);
    }

    @Override
    public Primaries cache() {
        return cache;
    }

    @Override
    public @Nullable SqlReader database() {
        return database;
    }

    @Override
    public void checkRequest(URI address, Map<String, String> headers) {
        pages.check(address, headers);
    }

    @Override
    public @Nullable ValueStructure outline(Bytes json) {
        return JsonStructure.of(json);
    }

    @Override
    public void close() {

        cache.close();
        pages.close();
        if (database != null) {
            database.close();
        }
    }

    Pages pages() {
        return pages;
    }
}
