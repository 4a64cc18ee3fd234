/** Spreads a cliff of expiries. */
@NullMarked
package io.cachetriage.core.fix.kinds.spread;

import org.jspecify.annotations.NullMarked;
