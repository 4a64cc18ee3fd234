/** Decides from the last ledgers which faults there are. Rules keep no state, and their numbers are in Thresholds. */
@NullMarked
package io.cachetriage.core.diagnosis.rules;

import org.jspecify.annotations.NullMarked;
