package io.cachetriage.views.fakes;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.observation.SourceStatus;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.target.Target;
import io.cachetriage.views.ports.Connections;
import io.cachetriage.views.ports.Session;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** Profiles in memory, and servers that answer as a test says. */
public final class FakeConnections implements Connections {
    public final List<Profile> saved = new CopyOnWriteArrayList<>();
    public final List<FakeSession> opened = new CopyOnWriteArrayList<>();
    public volatile Function<Profile, List<SourceStatus>> answers = profile -> Shop.ALL_WORKING;
    public volatile Failure saveFailure;

    @Override
    public List<Profile> profiles() {
        return List.copyOf(saved);
    }

    @Override
    public void save(Profile profile) {
        if (saveFailure != null) {
            throw saveFailure;
        }
        Target target = profile.target();
        Target bare = new Target(
                target.redis().withPassword(null),
                target.mysql() == null ? null : target.mysql().withPassword(null),
                target.slowLog());
        delete(profile.name());
        saved.add(profile.withTarget(bare));
    }

    @Override
    public void delete(String name) {
        saved.removeIf(profile -> profile.name().equals(name));
    }

    @Override
    public List<SourceStatus> test(Profile profile) {
        return answers.apply(profile);
    }

    @Override
    public Session open(Profile profile) {
        FakeSession session = new FakeSession(profile);
        opened.add(session);
        return session;
    }
}
