package io.cachetriage.core.diagnosis.ledger;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The recent seconds in which nothing was wrong. It is told nothing during an incident, so none becomes normal. */
public final class Baseline {
    /** Under this many reads a second, a hit rate means little. */
    public static final double IDLE_READS = 5;

    private static final int BUSY_SECONDS_KEPT = 30;
    private static final int LATEST_SECONDS_KEPT = 5;

    private final Deque<Second> busy = new ArrayDeque<>();
    private final Deque<Second> latest = new ArrayDeque<>();
    private Normal normal = new Normal(List.of(), List.of());

    public void learn(Second second) {
        if (second.cache() == null) {
            return;
        }
        keep(latest, second, LATEST_SECONDS_KEPT);
        if (second.get(Figure.READS) >= IDLE_READS) {
            keep(busy, second, BUSY_SECONDS_KEPT);
        }
        normal = new Normal(List.copyOf(busy), List.copyOf(latest));
    }

    /** What was normal for some of the nodes says nothing of the totals once others come into sight. */
    public void forgetIfOutgrown(Second second) {
        if (second.nodes().outgrow(busy)) {
            busy.clear();
            latest.clear();
            normal = new Normal(List.of(), List.of());
        }
    }

    public Normal normal() {
        return normal;
    }

    private static void keep(Deque<Second> window, Second second, int most) {
        window.addLast(second);
        if (window.size() > most) {
            window.removeFirst();
        }
    }
}
