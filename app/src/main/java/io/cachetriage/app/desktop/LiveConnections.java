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
import java.util.concurrent.CopyOnWriteArrayList;

/** The window's way to saved profiles and real servers. */
public final class LiveConnections implements Connections {
    private final ProfileStore store;
    private final LiveFixes fixes;
    private final List<LiveSession> open = new CopyOnWriteArrayList<>();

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
        open.forEach(session -> session.follow(profile));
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
            Observation tick = first.get(0).hasWorkingPeer(first) ? feed.next() : null;
            return tick == null ? first : tick.sources();
        } catch (InterruptedException cancelled) {
            Thread.currentThread().interrupt();
            return List.of();
        }
    }

    @Override
    public Session open(Profile profile) {
        LiveSession session = LiveSession.start(profile, store, fixes, open::remove);
        open.add(session);
        return session;
    }

    /** Waits until every fix has ended its step and closed its entry in the journal. */
    public void closeSessions() {
        open.forEach(LiveSession::close);
    }
}
