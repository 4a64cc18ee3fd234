/** Deletes stale entries. */
@NullMarked
package io.cachetriage.core.fix.kinds.invalidate;

import org.jspecify.annotations.NullMarked;
