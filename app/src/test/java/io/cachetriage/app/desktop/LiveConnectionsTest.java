package io.cachetriage.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.connectors.fixes.LiveFixes;
import io.cachetriage.connectors.storage.profile.ProfileStore;
import io.cachetriage.core.fix.guard.Timing;
import io.cachetriage.core.model.recipe.FixSettings;
import io.cachetriage.core.model.recipe.Switch;
import io.cachetriage.core.model.recipe.Writes;
import io.cachetriage.core.target.Address;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.target.Server;
import io.cachetriage.core.target.Target;
import io.cachetriage.drills.servers.PrivateRedis;
import io.cachetriage.views.ports.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveConnectionsTest {
    private static final Switch LEVEL = new Switch("level", "degrade", List.of("0", "1"), null, 1, null);

    @TempDir
    Path home;

    @Test
    void aSessionSharesSettingsOnlyWithTheSavedProfileOfItsOwnRedis() {
        ProfileStore store = new ProfileStore(home);
        try (PrivateRedis redis = PrivateRedis.start();
                LiveFixes fixes = new LiveFixes(Map.of("CACHETRIAGE_HOME", home.toString()), Timing.USUAL)) {
            LiveConnections connections = new LiveConnections(store, fixes);
            Profile watched = profile(redis.uri()).withFixes(FixSettings.DEFAULT.withWrites(Writes.CLICK));
            Profile namesake = profile("redis://127.0.0.1:" + redis.port() + "/1");
            try (Session session = connections.open(watched)) {
                connections.save(namesake);
                assertThat(session.editFixes(settings -> settings.withSwitch(LEVEL)))
                        .isFalse();
                assertThat(session.profile().fixes()).isEqualTo(watched.fixes().withSwitch(LEVEL));
                assertThat(store.load("shop")).isEqualTo(namesake);

                connections.save(watched.withFixes(FixSettings.DEFAULT));
                assertThat(session.profile().fixes().writes()).isEqualTo(Writes.NEVER);

                store.save(watched.withFixes(FixSettings.DEFAULT.withDatabaseCapacity(50)));
                assertThat(session.editFixes(settings -> settings.withSwitch(LEVEL)))
                        .isTrue();
                assertThat(store.load("shop").fixes())
                        .isEqualTo(FixSettings.DEFAULT.withDatabaseCapacity(50).withSwitch(LEVEL));
            }
        }
    }

    private static Profile profile(String redis) {
        return Profile.of(new Target(Address.parse(Server.REDIS, redis), null, null))
                .withName("shop");
    }
}
