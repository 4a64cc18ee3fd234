/** What several fixes share. Each fix has a package below this one. */
@NullMarked
package io.cachetriage.core.fix.kinds;

import org.jspecify.annotations.NullMarked;
