/** A hot key vanishes, and many callers rebuild it. */
@NullMarked
package io.cachetriage.core.diagnosis.rules.breakdown;

import org.jspecify.annotations.NullMarked;
