/** How a drill steers the running shop. */
@NullMarked
package io.cachetriage.drills.shop.control;

import org.jspecify.annotations.NullMarked;
