/** Takes a fix back. */
@NullMarked
package io.cachetriage.core.fix.kinds.undo;

import org.jspecify.annotations.NullMarked;
