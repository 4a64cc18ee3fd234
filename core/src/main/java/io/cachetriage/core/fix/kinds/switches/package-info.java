/** Moves a declared pointer. */
@NullMarked
package io.cachetriage.core.fix.kinds.switches;

import org.jspecify.annotations.NullMarked;
