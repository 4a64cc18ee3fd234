/** Query classes added up over a whole log or a whole watch. */
@NullMarked
package io.cachetriage.core.queries;

import org.jspecify.annotations.NullMarked;
