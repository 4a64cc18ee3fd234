/** Turns sampled commands into bounded summaries, and decides how much may be sampled. */
@NullMarked
package io.cachetriage.core.model.sampling;

import org.jspecify.annotations.NullMarked;
