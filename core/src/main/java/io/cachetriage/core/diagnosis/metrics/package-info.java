/** Turns observations into rates for the server, each cache and each query class. */
@NullMarked
package io.cachetriage.core.diagnosis.metrics;

import org.jspecify.annotations.NullMarked;
