/** Reduces SQL to what is safe to keep: a fingerprint, a few numeric ids and a hash. */
@NullMarked
package io.cachetriage.core.sql;

import org.jspecify.annotations.NullMarked;
