package io.cachetriage.core.observation;

/** Where evidence comes from. */
public enum Source {
    REDIS,
    KEY_SAMPLING,
    MYSQL,
    DIGESTS,
    PROCESS_LIST,
    SLOW_LOG
}
