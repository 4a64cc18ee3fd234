/** The two streams of key names, MONITOR and client tracking, each of which the server ends by itself. */
@NullMarked
package io.cachetriage.connectors.redis.streams;

import org.jspecify.annotations.NullMarked;
