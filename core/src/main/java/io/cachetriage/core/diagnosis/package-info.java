/** From observations to verdicts. Deterministic: the same observations always give the same snapshots. */
@NullMarked
package io.cachetriage.core.diagnosis;

import org.jspecify.annotations.NullMarked;
