package io.cachetriage.core.diagnosis.rules;

/** Decides about one kind of incident. */
public interface Rule {
    Kind kind();

    /** How many clear seconds in a row close its incident. */
    int secondsToClose();

    Answer answer(Recent recent);
}
