/** One rule for each kind of incident. A rule reads the last few seconds' ledgers and keeps no state. */
@NullMarked
package io.cachetriage.core.diagnosis.rules;

import org.jspecify.annotations.NullMarked;
