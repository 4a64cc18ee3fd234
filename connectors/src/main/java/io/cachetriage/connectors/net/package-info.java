/** The way to a server: directly or through a tunnel, and with TLS. */
@NullMarked
package io.cachetriage.connectors.net;

import org.jspecify.annotations.NullMarked;
