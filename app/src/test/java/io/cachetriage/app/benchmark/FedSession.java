package io.cachetriage.app.benchmark;

import io.cachetriage.app.notify.WindowNotifications;
import io.cachetriage.connectors.fixes.LiveFixes;
import io.cachetriage.connectors.notify.Notifier;
import io.cachetriage.connectors.storage.runs.DailyRecorder;
import io.cachetriage.connectors.storage.runs.Recorder;
import io.cachetriage.connectors.storage.runs.RunFolder;
import io.cachetriage.core.diagnosis.Setting;
import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.fix.Fixes;
import io.cachetriage.core.model.recipe.FixSettings;
import io.cachetriage.core.queries.LiveQueries;
import io.cachetriage.core.run.Heading;
import io.cachetriage.core.run.Retention;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.target.Sensitivity;
import io.cachetriage.core.watch.Feed;
import io.cachetriage.core.watch.History;
import io.cachetriage.core.watch.Watch;
import io.cachetriage.views.ports.Session;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A session with the listeners of a live one, which takes its seconds from any feed and when it is told to. */
final class FedSession implements Session {
    private static final int SECONDS_TO_A_SNAPSHOT = 60;

    private final Profile profile;
    private final Fixes fixes;
    private final Watch watch;
    private final Recorder recorder;
    private final Notifier notifier;
    private final History history = new History();
    private final LiveQueries queries = new LiveQueries();

    FedSession(Profile profile, LiveFixes live, Feed feed) {
        this.profile = profile;
        fixes = live.of(this::profile);
        Heading heading = new Heading(profile.name(), profile.alerts(), ZoneOffset.UTC);
        watch = new Watch(
                feed, new Setting(heading.alerts(), heading.zone(), name -> "team-goods", Sensitivity.NORMAL, null));
        recorder = new DailyRecorder(
                RunFolder.in(LauncherJvm.home(), Retention.USUAL),
                heading,
                watch::leadIn,
                watch::baseline,
                new Recorder.Listener() {
                    @Override
                    public void started(Path file) {
                        System.out.println("Recording to " + file.getFileName());
                    }

                    @Override
                    public void stopped(Failure cause) {
                        throw cause;
                    }
                });
        notifier = new WindowNotifications(System.getenv(), Locale.ENGLISH).notifier(profile);
        watch.listen((observation, snapshot) -> recorder.record(observation, snapshot, List.of()));
        watch.listen(notifier);
        watch.listen((observation, snapshot) -> history.add(snapshot.at(), snapshot.vitals()));
        watch.listen((observation, snapshot) -> queries.add(observation));
    }

    void advance(int seconds) throws InterruptedException {
        for (int second = 0; second < seconds; second++) {
            watch.step();
        }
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

    /** Each minute's, and those with news: drawing all that it could would leave the window no rest. */
    @Override
    public void onSnapshot(Consumer<Snapshot> listener) {
        watch.listen((observation, snapshot) -> {
            if (snapshot.at().getEpochSecond() % SECONDS_TO_A_SNAPSHOT == 0
                    || !snapshot.events().isEmpty()) {
                listener.accept(snapshot);
            }
        });
    }

    @Override
    public void setKeySampling(boolean on) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void acceptAsNormal() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void mark(String text) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Fixes fixes() {
        return fixes;
    }

    @Override
    public boolean editFixes(UnaryOperator<FixSettings> edit) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {
        recorder.close();
        notifier.close();
        fixes.close();
    }
}
