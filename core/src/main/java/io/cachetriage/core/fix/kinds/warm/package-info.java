/** Fills the cache from the database, or through the application. */
@NullMarked
package io.cachetriage.core.fix.kinds.warm;

import org.jspecify.annotations.NullMarked;
