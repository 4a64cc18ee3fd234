package io.cachetriage.views.replay;

import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.fix.Fixes;
import io.cachetriage.core.model.recipe.FixSettings;
import io.cachetriage.core.queries.LiveQueries;
import io.cachetriage.core.target.Address;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.target.Server;
import io.cachetriage.core.target.Target;
import io.cachetriage.core.watch.History;
import io.cachetriage.views.ports.Session;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A recording as the screens see it. It has no way to any server. */
public final class ReplaySession implements Session {
    /** A reserved name that never resolves, as a profile must have a Redis. */
    private static final String NO_SERVER = "replay.invalid";

    private final Player player;
    private final Path file;
    private final Profile profile;
    private final Fixes fixes = new NoFixes();

    public ReplaySession(Player player, Path file) {
        this.file = file;
        this.player = player;
        profile = new Profile(
                player.run().profile(),
                new Target(Address.parse(Server.REDIS, NO_SERVER), null, null),
                false,
                player.run().alerts());
    }

    @Override
    public Profile profile() {
        return profile;
    }

    @Override
    public History history() {
        return player.run().history();
    }

    @Override
    public LiveQueries queries() {
        return player.moment().queries();
    }

    @Override
    public void onSnapshot(Consumer<Snapshot> listener) {
        player.onChange(() -> listener.accept(player.moment().snapshot()));
    }

    @Override
    public void setKeySampling(boolean on) {
        throw NoFixes.refusal();
    }

    @Override
    public void acceptAsNormal() {
        throw NoFixes.refusal();
    }

    @Override
    public void mark(String text) {
        throw NoFixes.refusal();
    }

    @Override
    public Optional<Path> recording() {
        return Optional.of(file);
    }

    @Override
    public boolean replay() {
        return true;
    }

    @Override
    public Fixes fixes() {
        return fixes;
    }

    @Override
    public boolean editFixes(UnaryOperator<FixSettings> edit) {
        throw NoFixes.refusal();
    }

    @Override
    public void close() {
        player.close();
    }
}
