package io.cachetriage.core.survey;

import io.cachetriage.core.model.key.Bytes;

/** A key and the node that has it. */
public record KeyRef(String node, Bytes key) {}
