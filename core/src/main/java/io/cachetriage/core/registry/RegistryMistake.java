package io.cachetriage.core.registry;

import io.cachetriage.core.failure.Mistake;

/** What can be wrong with a registry. The facts are its file, then the line and the field. */
public enum RegistryMistake implements Mistake {
    REGISTRY_NEEDS_PREFIXES,
    REGISTRY_NEEDS_PREFIX,
    REGISTRY_BAD_PREFIX,
    REGISTRY_REPEATED_PREFIX,
    REGISTRY_BAD_ROLE,
    REGISTRY_BAD_TTL,
    REGISTRY_BAD_SIZE,
    REGISTRY_BAD_ALERTS,
    REGISTRY_CHANGED_ON_DISK,
    REGISTRY_NOT_APPENDABLE,
    REGISTRY_CHANGED_SINCE_PREVIEW
}
