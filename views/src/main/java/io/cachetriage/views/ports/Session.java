package io.cachetriage.views.ports;

import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.queries.LiveQueries;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.watch.History;
import java.util.function.Consumer;

/** One target being watched. */
public interface Session extends AutoCloseable {
    Profile profile();

    History history();

    LiveQueries queries();

    /** The listener is called once a second on a background thread, after that second has entered the history. */
    void onSnapshot(Consumer<Snapshot> listener);

    /** May block or throw a {@code Failure}. */
    void setKeySampling(boolean on);

    /** May block. */
    @Override
    void close();
}
