/** What is asked of a Redis node each second, and the reading that is made of the answers. */
@NullMarked
package io.cachetriage.connectors.redis.poll;

import org.jspecify.annotations.NullMarked;
