/** The record of fixes, from which they are undone. */
@NullMarked
package io.cachetriage.core.fix.journal;

import org.jspecify.annotations.NullMarked;
