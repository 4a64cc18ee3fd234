package io.cachetriage.views.fakes;

import io.cachetriage.core.activity.Mark;
import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.fix.Fixes;
import io.cachetriage.core.model.recipe.FixSettings;
import io.cachetriage.core.queries.LiveQueries;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.watch.History;
import io.cachetriage.views.ports.Session;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A session that shows what a test gives it. */
public final class FakeSession implements Session {
    public final List<Boolean> samplingCalls = new CopyOnWriteArrayList<>();
    public final List<String> marks = new CopyOnWriteArrayList<>();
    public volatile @Nullable Failure recordingTrouble;
    public final AtomicInteger accepted = new AtomicInteger();
    public volatile boolean closed;

    public final FakeFixes fixes = new FakeFixes(this::profile);
    private volatile Profile profile;
    private final History history = new History();
    private final LiveQueries queries = new LiveQueries();
    private volatile Consumer<Snapshot> listener = snapshot -> {};

    public FakeSession(Profile profile) {
        this.profile = profile;
    }

    public void publish(Snapshot snapshot) {
        history.add(snapshot.at(), snapshot.vitals());
        listener.accept(snapshot);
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
    public void onSnapshot(Consumer<Snapshot> newListener) {
        listener = newListener;
    }

    @Override
    public void setKeySampling(boolean on) {
        samplingCalls.add(on);
    }

    @Override
    public void acceptAsNormal() {
        accepted.incrementAndGet();
    }

    @Override
    public void mark(String text) {
        marks.add(Mark.note(Instant.now(), text).text());
    }

    @Override
    public @Nullable Failure recordingTrouble() {
        return recordingTrouble;
    }

    @Override
    public Fixes fixes() {
        return fixes;
    }

    @Override
    public boolean editFixes(UnaryOperator<FixSettings> edit) {
        profile = profile.withFixes(edit.apply(profile.fixes()));
        return true;
    }

    @Override
    public void close() {
        closed = true;
    }
}
