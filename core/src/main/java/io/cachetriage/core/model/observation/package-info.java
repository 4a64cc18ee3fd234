/** What the servers showed in one second: bounded, redacted and free of verdicts. Missing is null, never zero. */
@NullMarked
package io.cachetriage.core.model.observation;

import org.jspecify.annotations.NullMarked;
