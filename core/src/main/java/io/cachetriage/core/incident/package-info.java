/** Verdicts and the evidence for them. */
@NullMarked
package io.cachetriage.core.incident;

import org.jspecify.annotations.NullMarked;
