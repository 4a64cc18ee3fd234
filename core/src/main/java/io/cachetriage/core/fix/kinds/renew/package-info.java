/** Extends TTLs once. */
@NullMarked
package io.cachetriage.core.fix.kinds.renew;

import org.jspecify.annotations.NullMarked;
