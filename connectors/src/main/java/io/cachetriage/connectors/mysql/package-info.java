/** Reads MySQL and MariaDB through JDBC: global status, digests and the process list. */
@NullMarked
package io.cachetriage.connectors.mysql;

import org.jspecify.annotations.NullMarked;
