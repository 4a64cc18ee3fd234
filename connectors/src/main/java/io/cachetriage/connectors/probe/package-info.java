/** What the Redis, MySQL and slow-log probes have in common. */
@NullMarked
package io.cachetriage.connectors.probe;

import org.jspecify.annotations.NullMarked;
