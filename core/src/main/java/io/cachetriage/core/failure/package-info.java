/** What can go wrong, as typed facts that the edge turns into one sentence. */
@NullMarked
package io.cachetriage.core.failure;

import org.jspecify.annotations.NullMarked;
