/** Writes null markers for ids that have no row. */
@NullMarked
package io.cachetriage.core.fix.kinds.shield;

import org.jspecify.annotations.NullMarked;
