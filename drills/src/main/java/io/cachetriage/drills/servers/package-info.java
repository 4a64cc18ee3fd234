/** Private Redis and MariaDB processes on loopback, which leave nothing behind. */
@NullMarked
package io.cachetriage.drills.servers;

import org.jspecify.annotations.NullMarked;
