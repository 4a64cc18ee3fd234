/** The entry point. */
@NullMarked
package io.cachetriage.app;

import org.jspecify.annotations.NullMarked;
