package io.cachetriage.connectors.redis;

import io.cachetriage.connectors.probe.NetworkProblems;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.target.Address;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A connection to whichever of several nodes answers. It stays with one for as long as that works. */
final class Contact implements AutoCloseable {
    private final RedisClients clients;
    private @Nullable Wire wire;
    private int turn;

    Contact(RedisClients clients) {
        this.clients = clients;
    }

    /** Asks each node at most once. If none answers, the most telling failure is thrown. */
    <T> T ask(List<Address> nodes, Function<Wire, T> question) {
        Failure telling = null;
        for (int tries = nodes.size() + (wire == null ? 0 : 1); tries > 0; tries--) {
            try {
                if (wire == null) {
                    wire = Wire.open(nodes.get(Math.floorMod(turn++, nodes.size())), clients);
                }
                return question.apply(wire);
            } catch (Failure failure) {
                close();
                if (telling == null || NetworkProblems.isOutage(telling.problem())) {
                    telling = failure;
                }
            }
        }
        throw Objects.requireNonNull(telling);
    }

    @Override
    public void close() {
        if (wire != null) {
            wire.close();
            wire = null;
        }
    }
}
