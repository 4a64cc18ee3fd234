package io.cachetriage.core.fix.guard;

import io.cachetriage.core.activity.Mark;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.WriteAccess;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.core.fix.journal.Journal;
import io.cachetriage.core.fix.plan.Reason;
import java.time.InstantSource;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs an approved fix on a thread of its own, closes its entry whatever happens, and measures its effect. */
public final class Runner implements Run {
    private final Steps steps;
    private final WriteAccess access;
    private final Journal journal;
    private final Timing timing;
    private final InstantSource clock;
    private final CountDownLatch over = new CountDownLatch(1);
    private volatile @Nullable FixEntry ended;

    private Runner(Steps steps, WriteAccess access, Journal journal, Timing timing, InstantSource clock) {
        this.steps = steps;
        this.access = access;
        this.journal = journal;
        this.timing = timing;
        this.clock = clock;
    }

    static Runner start(
            Steps steps,
            Consumer<Steps> work,
            WriteAccess access,
            Journal journal,
            Timing timing,
            InstantSource clock) {
        Runner runner = new Runner(steps, access, journal, timing, clock);
        Thread thread = new Thread(() -> runner.run(work), "fix");
        thread.setDaemon(true);
        thread.start();
        return runner;
    }

    @Override
    public FixEntry progress() {
        FixEntry last = ended;
        return last == null ? steps.entry() : last;
    }

    @Override
    public void cancel() {
        steps.cancel();
    }

    @Override
    public FixEntry await() throws InterruptedException {
        over.await();
        return progress();
    }

    public boolean isOver() {
        return over.getCount() == 0;
    }

    private void run(Consumer<Steps> work) {
        try (access) {
            Failure failure = new Failure(Problem.FIX_CRASHED);
            try {
                mark(Mark.Type.FIX_STARTED);
                work.accept(steps);
                failure = null;
            } catch (Failure named) {
                failure = named;
            } finally {
                end(failure);
            }
            measure();
        } finally {
            over.countDown();
        }
    }

    private void end(@Nullable Failure failure) {
        FixEntry.State state = steps.cutShort() ? FixEntry.State.CANCELLED : FixEntry.State.FINISHED;
        if (failure != null) {
            state = FixEntry.State.STOPPED;
            steps.count(Reason.NOT_REACHED, steps.entry().tally().left());
        }
        FixEntry entry = steps.entry().ended(clock.instant(), state, failure);
        try {
            journal.end(entry);
        } catch (Failure unwritable) {
            entry = entry.ended(entry.endedAt(), FixEntry.State.STOPPED, failure == null ? unwritable : failure);
        }
        ended = entry;
        mark(Mark.Type.FIX_ENDED);
    }

    private void measure() {
        try {
            ServerStatus first = ServerStatus.of(access);
            if (!steps.awaitCancel(timing.after())) {
                FixEntry measured = progress().withAfter(ServerStatus.of(access).loadSince(first));
                ended = measured;
                journal.update(measured);
            }
        } catch (Failure unseen) {
            // The effect stays unknown.
        }
    }

    private void mark(Mark.Type type) {
        FixEntry entry = steps.entry();
        access.mark(new Mark(clock.instant(), type, entry.kind(), entry.id()));
    }
}
