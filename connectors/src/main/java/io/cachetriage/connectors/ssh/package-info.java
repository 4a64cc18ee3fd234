/** SSH sessions, for tunnels and for reading a remote file. */
@NullMarked
package io.cachetriage.connectors.ssh;

import org.jspecify.annotations.NullMarked;
