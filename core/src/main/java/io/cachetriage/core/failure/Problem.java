package io.cachetriage.core.failure;

/** Why something cannot be read or done. Each has a sentence in the bundles that names the cause and the mend. */
public enum Problem {
    // Reaching a server. Facts: the source's name, its address.
    REFUSED(Blame.SERVER),
    UNKNOWN_HOST(Blame.SERVER),
    TIMED_OUT(Blame.SERVER),
    CONNECTION_LOST(Blame.SERVER),
    WRONG_PROTOCOL(Blame.SERVER),
    PASSWORD_NEEDED(Blame.SERVER),
    LOGIN_REFUSED(Blame.SERVER),
    SECURE_LOGIN_NEEDED(Blame.SERVER),
    DENIED(Blame.SERVER),
    UNKNOWN_DATABASE(Blame.SERVER),
    TOO_MANY_CONNECTIONS(Blame.SERVER),
    STARTING(Blame.SERVER),

    // Why a source rests although its server answers.
    OFF_ON_SERVER(Blame.SERVER),
    SWITCHED_OFF(Blame.SERVER),
    SERVER_BUSY(Blame.SERVER),
    LARGE_WRITES(Blame.SERVER),
    LOW_MEMORY(Blame.SERVER),
    BURST_CANNOT_END(Blame.SERVER),

    // Files. Fact: the path.
    FILE_MISSING(Blame.INPUT),
    FILE_UNREADABLE(Blame.INPUT),
    FILE_UNWRITABLE(Blame.INPUT),
    FILE_EXISTS(Blame.INPUT),
    NOT_A_FILE(Blame.INPUT),
    NOT_A_SLOW_LOG(Blame.INPUT),
    IS_ERROR_LOG(Blame.INPUT),
    NOT_A_RECORDING(Blame.INPUT),
    /** Facts: the path, the line. */
    RECORDING_DAMAGED(Blame.INPUT),
    /** Facts: the path, its version, the newest version known. */
    NEWER_FORMAT(Blame.INPUT),

    // Addresses. Facts: the server's name, an example of a good address. Never the text, which may hold a password.
    ADDRESS_MALFORMED(Blame.INPUT),
    ADDRESS_BAD_SCHEME(Blame.INPUT),
    ADDRESS_BAD_PORT(Blame.INPUT),
    ADDRESS_BAD_DATABASE(Blame.INPUT),
    ADDRESS_NEEDS_USER(Blame.INPUT),

    // Profiles.
    /** Fact: the name. */
    PROFILE_MISSING(Blame.INPUT),
    /** Fact: the longest name allowed. */
    PROFILE_BAD_NAME(Blame.INPUT),
    /** Facts: the path, the line, the field. */
    PROFILE_DAMAGED(Blame.INPUT),
    PROFILE_UNKNOWN_FIELD(Blame.INPUT),
    PROFILE_REPEATED_FIELD(Blame.INPUT),
    PROFILE_HAS_PASSWORD(Blame.INPUT),
    /** Facts: the path, the line. */
    PROFILE_NOT_YAML(Blame.INPUT),
    /** Facts: the path, the most kilobytes allowed. */
    PROFILE_TOO_LARGE(Blame.INPUT),
    /** Fact: the path. */
    PROFILE_NOT_UTF8(Blame.INPUT),
    PROFILE_NEEDS_REDIS(Blame.INPUT),

    /** Facts: the program, the package that has it. */
    PROGRAM_MISSING(Blame.SERVER),
    NO_DISPLAY(Blame.INPUT),
    NOTHING_SEEN(Blame.SERVER);

    /** Whose it is to mend, which decides the exit status. */
    public enum Blame {
        INPUT,
        SERVER
    }

    private final Blame blame;

    Problem(Blame blame) {
        this.blame = blame;
    }

    public Blame blame() {
        return blame;
    }
}
