package io.cachetriage.views.fakes;

import io.cachetriage.core.doctor.Ability;
import io.cachetriage.core.doctor.Checkup;
import io.cachetriage.core.doctor.Grants;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.observation.Source;
import io.cachetriage.core.model.observation.SourceStatus;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.target.Target;
import io.cachetriage.views.ports.Connections;
import io.cachetriage.views.ports.Session;
import java.util.List;
import java.util.Map;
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
        Target bare = profile.target().withEachAddress(address -> address.withPassword(null));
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
    public Checkup examine(Profile profile) {
        return new Checkup(
                List.of(
                        new SourceStatus(Source.REDIS, "cache:6379", null),
                        new SourceStatus(Source.KEY_SAMPLING, "cache:6379", Problem.DENIED),
                        new SourceStatus(Source.MYSQL, "db:3306", null),
                        new SourceStatus(Source.DIGESTS, "db:3306", null),
                        new SourceStatus(Source.PROCESS_LIST, "db:3306", Problem.DENIED)),
                Map.of(Ability.FIND_KEYS, List.of("scan")),
                null,
                Grants.of(profile.target(), new Grants.Facts(false, true, false, "%")));
    }

    @Override
    public Session open(Profile profile) {
        FakeSession session = new FakeSession(profile);
        opened.add(session);
        return session;
    }
}
