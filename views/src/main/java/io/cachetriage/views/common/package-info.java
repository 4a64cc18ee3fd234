/** Small parts that every screen shares. */
@NullMarked
package io.cachetriage.views.common;

import org.jspecify.annotations.NullMarked;
