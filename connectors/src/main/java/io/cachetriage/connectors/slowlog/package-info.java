/** Reads and follows the slow query log of MySQL, MariaDB and Percona Server. */
@NullMarked
package io.cachetriage.connectors.slowlog;

import org.jspecify.annotations.NullMarked;
