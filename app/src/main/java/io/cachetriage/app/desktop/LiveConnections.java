package io.cachetriage.app.desktop;

import io.cachetriage.connectors.fixes.LiveFixes;
import io.cachetriage.connectors.live.LiveFeed;
import io.cachetriage.connectors.storage.profile.ProfileStore;
import io.cachetriage.core.observation.Observation;
import io.cachetriage.core.observation.SourceStatus;
import io.cachetriage.core.target.Profile;
import io.cachetriage.views.ports.Connections;
import io.cachetriage.views.ports.Session;
import java.util.List;

/** The window's way to saved profiles and real servers. */
public final class LiveConnections implements Connections {
    private final ProfileStore store;
    private final LiveFixes fixes;

    public LiveConnections(ProfileStore store, LiveFixes fixes) {
        this.fixes = fixes;
        this.store = store;
    }

    @Override
    public List<Profile> profiles() {
        return store.list();
    }

    @Override
    public void save(Profile profile) {
        store.save(profile);
    }

    @Override
    public void delete(String name) {
        store.delete(name);
    }

    @Override
    public List<SourceStatus> test(Profile profile) {
        try (LiveFeed feed = new LiveFeed(profile)) {
            List<SourceStatus> first = feed.connect();
            // Whether MONITOR is allowed, and the slow log on, shows only after a tick.
            Observation tick = first.get(0).works() ? feed.next() : null;
            return tick == null ? first : tick.sources();
        } catch (InterruptedException cancelled) {
            Thread.currentThread().interrupt();
            return List.of();
        }
    }

    @Override
    public Session open(Profile profile) {
        return LiveSession.start(profile, fixes);
    }
}
