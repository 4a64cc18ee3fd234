/** What shows that keys are cache, or that they are not: their names, their values and their families. */
@NullMarked
package io.cachetriage.core.fix.evidence;

import org.jspecify.annotations.NullMarked;
