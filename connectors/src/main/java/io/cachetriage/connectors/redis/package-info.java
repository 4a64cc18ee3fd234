/** Reads Redis through Lettuce: INFO each second, and self-ending MONITOR bursts. */
@NullMarked
package io.cachetriage.connectors.redis;

import org.jspecify.annotations.NullMarked;
