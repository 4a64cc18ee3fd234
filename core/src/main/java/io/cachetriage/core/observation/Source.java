package io.cachetriage.core.observation;

/** Where evidence comes from. */
public enum Source {
    REDIS,
    /** What a cluster or its Sentinels say of their nodes. */
    NODE_LIST,
    KEY_SAMPLING,
    MYSQL,
    DIGESTS,
    PROCESS_LIST,
    SLOW_LOG
}
