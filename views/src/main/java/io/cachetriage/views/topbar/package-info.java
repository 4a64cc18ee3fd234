/** The top bar: what is watched, how well it is seen, and over what time. */
@NullMarked
package io.cachetriage.views.topbar;

import org.jspecify.annotations.NullMarked;
