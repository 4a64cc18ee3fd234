package io.cachetriage.core.failure;

import java.util.Arrays;
import java.util.List;

/** A problem with the facts that its sentence needs. It carries no cause: drivers put passwords in their messages. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Problem problem;
    private final transient List<String> facts;

    public Failure(Problem problem, Object... facts) {
        super(problem + " " + Arrays.toString(facts));
        this.problem = problem;
        this.facts = Arrays.stream(facts).map(String::valueOf).toList();
    }

    public Problem problem() {
        return problem;
    }

    public List<String> facts() {
        return facts;
    }
}
