/** Joins a live or replayed feed to the diagnosis and its listeners. */
@NullMarked
package io.cachetriage.core.watch;

import org.jspecify.annotations.NullMarked;
