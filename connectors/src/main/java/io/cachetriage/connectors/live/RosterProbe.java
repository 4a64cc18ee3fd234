package io.cachetriage.connectors.live;

import io.cachetriage.connectors.probe.Poll;
import io.cachetriage.connectors.probe.Probe;
import io.cachetriage.connectors.redis.Member;
import io.cachetriage.connectors.redis.Roster;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import java.util.List;

/** Polls for the list of nodes. */
record RosterProbe(Roster roster) implements Probe<List<Member>> {
    @Override
    public Poll<List<Member>> poll() {
        try {
            return new Poll<>(roster.members(), List.of());
        } catch (Failure failure) {
            boolean refused =
                    failure.problem() == Problem.COMMAND_DENIED || failure.problem() == Problem.REDIS_REJECTED;
            throw refused ? new Failure(Problem.DENIED) : failure;
        }
    }

    @Override
    public void close() {
        roster.close();
    }
}
