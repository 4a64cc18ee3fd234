package io.cachetriage.app.desktop;

import io.cachetriage.connectors.fixes.LiveFixes;
import io.cachetriage.connectors.live.LiveFeed;
import io.cachetriage.connectors.probe.Daemons;
import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.queries.LiveQueries;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.watch.History;
import io.cachetriage.core.watch.Watch;
import io.cachetriage.views.ports.Session;
import java.util.function.Consumer;

/** A watch on its own thread, for the window. */
final class LiveSession implements Session {
    private final Profile profile;
    private final LiveFeed feed;
    private final Watch watch;
    private final History history = new History();
    private final LiveQueries queries = new LiveQueries();

    private LiveSession(Profile profile, LiveFixes fixes) {
        this.profile = profile;
        feed = new LiveFeed(profile, fixes.activity());
        watch = new Watch(feed, profile.alerts());
        watch.listen((observation, snapshot) -> history.add(snapshot.at(), snapshot.vitals()));
        watch.listen((observation, snapshot) -> queries.add(observation));
    }

    static LiveSession start(Profile profile, LiveFixes fixes) {
        LiveSession session = new LiveSession(profile, fixes);
        Daemons.named("watch").newThread(session::run).start();
        return session;
    }

    @Override
    public Profile profile() {
        return profile;
    }

    @Override
    public History history() {
        return history;
    }

    @Override
    public LiveQueries queries() {
        return queries;
    }

    @Override
    public void onSnapshot(Consumer<Snapshot> listener) {
        watch.listen((observation, snapshot) -> listener.accept(snapshot));
    }

    @Override
    public void setKeySampling(boolean on) {
        feed.setKeySampling(on);
    }

    @Override
    public void close() {
        feed.stop();
    }

    private void run() {
        try (feed) {
            feed.connect();
            watch.run();
        } catch (InterruptedException ending) {
            Thread.currentThread().interrupt();
        }
    }
}
