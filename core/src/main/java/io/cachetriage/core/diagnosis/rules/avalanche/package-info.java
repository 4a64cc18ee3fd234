/** Much of a cache stops serving: its keys are refilled, or its reads pass Redis by. */
@NullMarked
package io.cachetriage.core.diagnosis.rules.avalanche;

import org.jspecify.annotations.NullMarked;
