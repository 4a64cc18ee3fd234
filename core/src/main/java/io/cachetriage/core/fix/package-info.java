/** The entry to fixes, for the window and the command line. */
@NullMarked
package io.cachetriage.core.fix;

import org.jspecify.annotations.NullMarked;
