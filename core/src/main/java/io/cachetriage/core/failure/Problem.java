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
    SCRIPT_BUSY(Blame.SERVER),
    TLS_UNTRUSTED(Blame.SERVER),
    TLS_WRONG_NAME(Blame.SERVER),
    TLS_FAILED(Blame.SERVER),
    TLS_CA_UNUSABLE(Blame.INPUT),
    TLS_KEY_UNUSABLE(Blame.INPUT),
    IS_SENTINEL(Blame.INPUT),
    NOT_A_SENTINEL(Blame.INPUT),
    MASTER_UNKNOWN(Blame.INPUT),
    TOO_MANY_NODES(Blame.INPUT),
    CLUSTER_UNSETTLED(Blame.SERVER),
    /** Down, and its group has given its work to others, so no figure lacks it. */
    OUT_OF_SERVICE(Blame.SERVER),

    // SSH. Fact: the host, then for its key the fingerprint and the path of known_hosts.
    SSH_UNREACHABLE(Blame.SERVER),
    SSH_LOGIN_REFUSED(Blame.SERVER),
    SSH_HOST_UNKNOWN(Blame.SERVER),
    SSH_HOST_CHANGED(Blame.SERVER),
    SSH_PROXY_UNSUPPORTED(Blame.INPUT),
    /** Fact: the path. */
    SSH_FILE_DAMAGED(Blame.INPUT),
    SFTP_FAILED(Blame.SERVER),

    // Without facts.
    TUNNEL_DOWN(Blame.SERVER),
    NO_KEYCHAIN(Blame.INPUT),
    TABLE_NEEDS_MYSQL(Blame.INPUT),
    LOG_NOT_IN_TABLE(Blame.SERVER),
    LOG_TABLE_TOO_LARGE(Blame.SERVER),
    TRIAL_DENIED(Blame.SERVER),
    REDIS_UNSEEN(Blame.SERVER),

    // Why a source rests although its server answers.
    OFF_ON_SERVER(Blame.SERVER),
    SWITCHED_OFF(Blame.SERVER),
    SERVER_BUSY(Blame.SERVER),
    LARGE_WRITES(Blame.SERVER),
    LOW_MEMORY(Blame.SERVER),
    BURST_CANNOT_END(Blame.SERVER),
    TRACKING_UNSUPPORTED(Blame.SERVER),

    // Files. Fact: the path.
    FILE_MISSING(Blame.INPUT),
    FILE_UNREADABLE(Blame.INPUT),
    FILE_UNWRITABLE(Blame.INPUT),
    FILE_EXISTS(Blame.INPUT),
    NOT_A_FILE(Blame.INPUT),
    NOT_A_SLOW_LOG(Blame.INPUT),
    IS_ERROR_LOG(Blame.INPUT),
    GZIP_DAMAGED(Blame.INPUT),
    NOT_A_RECORDING(Blame.INPUT),
    /** Facts: the path, the line. */
    RECORDING_DAMAGED(Blame.INPUT),
    NOT_A_LABEL(Blame.INPUT),
    /** Facts: the path, its version, the newest version known. */
    NEWER_FORMAT(Blame.INPUT),

    // Addresses. Facts: the server's name, an example of a good address. Never the text, which may hold a password.
    ADDRESS_MALFORMED(Blame.INPUT),
    ADDRESS_BAD_SCHEME(Blame.INPUT),
    ADDRESS_BAD_PORT(Blame.INPUT),
    ADDRESS_BAD_DATABASE(Blame.INPUT),
    ADDRESS_NEEDS_USER(Blame.INPUT),
    /** Facts: the server's name, its options. */
    ADDRESS_BAD_OPTION(Blame.INPUT),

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

    // Why the guard refuses a fix, or stops one. Their sentences, in the bundle of the fixes, show their facts.
    WRITES_OFF(Blame.INPUT),
    NAME_NOT_TYPED(Blame.INPUT),
    PLAN_TOO_OLD(Blame.INPUT),
    SERVER_CHANGED(Blame.INPUT),
    REDIS_IS_REPLICA(Blame.INPUT),
    CLOCKS_DIFFER(Blame.INPUT),
    DATABASE_IS_REPLICA(Blame.INPUT),
    NO_ATOMIC_WRITES(Blame.INPUT),
    COMMAND_DENIED(Blame.SERVER),
    REDIS_REJECTED(Blame.SERVER),
    ANOTHER_FIX_RUNS(Blame.INPUT),
    JOURNAL_UNWRITABLE(Blame.INPUT),
    JOURNAL_DAMAGED(Blame.INPUT),
    PREFIX_DECLARED(Blame.INPUT),
    WOULD_EVICT(Blame.INPUT),
    MEMORY_SHARE_USED(Blame.INPUT),
    KEYS_EVICTED(Blame.INPUT),
    TRANSACTION_STILL_OPEN(Blame.INPUT),
    GIVEN_UP(Blame.INPUT),
    FIX_CRASHED(Blame.SERVER),
    PATTERN_TOO_WIDE(Blame.INPUT),
    PATTERN_MALFORMED(Blame.INPUT),
    TOO_MANY_KEYS(Blame.INPUT),
    TOO_MANY_TO_KEEP(Blame.INPUT),
    TOO_MANY_MARKERS(Blame.INPUT),
    NUMBER_OUT_OF_RANGE(Blame.INPUT),
    TIME_OUT_OF_RANGE(Blame.INPUT),
    BAD_CAPACITY(Blame.INPUT),
    FIELD_NEEDED(Blame.INPUT),
    CANNOT_SAMPLE(Blame.SERVER),
    NEEDS_DATABASE(Blame.INPUT),
    RECIPE_MISSING(Blame.INPUT),
    RECIPE_BAD_NAME(Blame.INPUT),
    TEMPLATE_NEEDS_COLUMN(Blame.INPUT),
    HASH_TEMPLATE_MALFORMED(Blame.INPUT),
    COLUMN_UNKNOWN(Blame.INPUT),
    COLUMN_AMBIGUOUS(Blame.INPUT),
    NOT_JSON(Blame.INPUT),
    FORMAT_DIFFERS(Blame.INPUT),
    FIELDS_DIFFER(Blame.INPUT),
    URL_MALFORMED(Blame.INPUT),
    HEADER_MALFORMED(Blame.INPUT),
    HEADER_VARIABLE_MISSING(Blame.INPUT),
    HEADER_HAS_SECRET(Blame.INPUT),
    WARMUP_FAILS(Blame.INPUT),
    WARMUP_UNANSWERED(Blame.INPUT),
    WARMUP_REFUSED(Blame.INPUT),
    NO_KEY_APPEARED(Blame.INPUT),
    QUERY_NOT_SELECT(Blame.INPUT),
    QUERY_UNREADABLE(Blame.INPUT),
    ROWS_KEEP_CHANGING(Blame.INPUT),
    COLUMN_WITHOUT_BRACES(Blame.INPUT),
    QUERY_NOT_HARMLESS(Blame.INPUT),
    QUERY_FAILED(Blame.INPUT),
    QUERY_TOO_SLOW(Blame.INPUT),
    RESULT_TOO_LARGE(Blame.INPUT),
    SHIELD_NEEDS_ONE_ID(Blame.INPUT),
    NO_MARKER_SEEN(Blame.INPUT),
    MARKER_DIFFERS(Blame.INPUT),
    MARKER_NOT_A_STRING(Blame.INPUT),
    LOOKUP_FINDS_NOTHING(Blame.INPUT),
    SWITCH_MISSING(Blame.INPUT),
    VALUE_NOT_DECLARED(Blame.INPUT),
    POINTER_UNEXPECTED(Blame.INPUT),
    POINTER_MOVED(Blame.INPUT),
    VERSION_MISSING(Blame.INPUT),
    VERSION_TOO_LARGE(Blame.INPUT),
    FIX_UNKNOWN(Blame.INPUT),
    FIX_ELSEWHERE(Blame.INPUT),
    NOT_UNDOABLE(Blame.INPUT),

    /** Facts: the program, the package that has it. */
    PROGRAM_MISSING(Blame.SERVER),
    NO_DISPLAY(Blame.INPUT),
    /** Stands for every {@link Mistake}. */
    MISTAKE(Blame.INPUT),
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
