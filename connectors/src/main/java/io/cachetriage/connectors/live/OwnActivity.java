package io.cachetriage.connectors.live;

import io.cachetriage.connectors.probe.ActivityTail;
import io.cachetriage.connectors.redis.Roster;
import io.cachetriage.core.activity.Activity;
import io.cachetriage.core.model.observation.RecentMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.BiConsumer;

/**
 * Tells a feed's probes what its own survey does, and other processes too. The probes hear it directly, so their figures
 * are right even where the file that the processes share cannot be written.
 */
final class OwnActivity {
    private static final int MOST_WAITING = 2_000;

    private final BiConsumer<String, Activity> others;
    private final Map<String, Queue<Activity>> byServer = new RecentMap<>(Roster.MOST_NODES);

    OwnActivity(BiConsumer<String, Activity> others) {
        this.others = others;
    }

    /** The server is its run id. */
    void announce(String server, Activity activity) {
        synchronized (this) {
            byServer.computeIfAbsent(server, id -> new ArrayBlockingQueue<>(MOST_WAITING))
                    .offer(activity);
        }
        others.accept(server, activity);
    }

    /** Adds the survey's activity to a probe's tail, and drops it when it comes round again through the file. */
    ActivityTail joinedTo(ActivityTail shared) {
        Deque<Activity> echoes = new ArrayDeque<>();
        return (server, until) -> {
            List<Activity> all = new ArrayList<>(shared.take(server, until));
            List<Activity> own = take(server);
            echoes.addAll(own);
            all.removeIf(echoes::remove);
            // An echo comes within a tick, or never.
            while (echoes.size() > own.size()) {
                echoes.removeFirst();
            }
            all.addAll(own);
            return all;
        };
    }

    private synchronized List<Activity> take(String server) {
        Queue<Activity> waiting = byServer.remove(server);
        return waiting == null ? List.of() : List.copyOf(waiting);
    }
}
