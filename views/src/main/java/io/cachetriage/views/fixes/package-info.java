/** The Fixes screen, and the ways to a fix from the rest of the window. */
@NullMarked
package io.cachetriage.views.fixes;

import org.jspecify.annotations.NullMarked;
