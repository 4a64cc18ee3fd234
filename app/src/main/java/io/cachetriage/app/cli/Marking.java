package io.cachetriage.app.cli;

import io.cachetriage.connectors.storage.journal.ActivityLog;
import io.cachetriage.connectors.storage.runs.Watchers;
import io.cachetriage.core.activity.Mark;
import io.cachetriage.core.target.Target;
import java.util.function.LongFunction;

/** Hands a mark to the running watches: those of a target, or all. */
final class Marking {
    private Marking() {}

    /** Returns the exit status. The function words the success from the number of watches. */
    static int send(Terminal terminal, TargetOptions options, Mark mark, LongFunction<String> success) {
        Target target = options.given() ? options.resolve(terminal).target() : null;
        long watches = new Watchers(terminal.dataFolder()).count(target);
        if (watches == 0) {
            terminal.err()
                    .println(
                            target == null
                                    ? terminal.messages().get("mark.nobody")
                                    : terminal.messages().get("mark.nobody-of", target.redisName()));
            return ExitStatus.COULD_NOT_SEE;
        }
        try (ActivityLog log = new ActivityLog(terminal.dataFolder())) {
            log.note(target, mark);
        }
        terminal.out().println(success.apply(watches));
        return ExitStatus.DONE;
    }
}
