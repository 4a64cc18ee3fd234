package io.cachetriage.app.cli;

import io.cachetriage.core.failure.Problem;

/** What the process tells its caller. */
final class ExitStatus {
    static final int DONE = 0;
    static final int MATCHED = 1;
    static final int INCOMPLETE = 1;
    static final int BAD_INPUT = 2;
    static final int COULD_NOT_SEE = 3;

    private ExitStatus() {}

    static int of(Problem problem) {
        return problem.blame() == Problem.Blame.INPUT ? BAD_INPUT : COULD_NOT_SEE;
    }
}
