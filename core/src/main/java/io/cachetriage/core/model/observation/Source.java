package io.cachetriage.core.model.observation;

/** Where evidence comes from. */
public enum Source {
    REDIS,
    /** What a cluster or its Sentinels say of their nodes. */
    NODE_LIST,
    KEY_SAMPLING,
    /** The names of changed keys, from client tracking. */
    KEY_TRACKING,
    MYSQL,
    DIGESTS,
    PROCESS_LIST,
    SLOW_LOG
}
