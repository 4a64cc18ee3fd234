/** Verdicts and the evidence for them. */
@NullMarked
package io.cachetriage.core.diagnosis.incident;

import org.jspecify.annotations.NullMarked;
