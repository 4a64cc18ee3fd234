/** Fixes as both faces see them: requests, previews, progress and the journal. */
@NullMarked
package io.cachetriage.core.fix;

import org.jspecify.annotations.NullMarked;
