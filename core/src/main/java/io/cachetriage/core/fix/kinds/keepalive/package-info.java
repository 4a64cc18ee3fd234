/** Keeps hot keys from expiring. */
@NullMarked
package io.cachetriage.core.fix.kinds.keepalive;

import org.jspecify.annotations.NullMarked;
