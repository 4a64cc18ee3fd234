/** The figures that are charted and cited as evidence. */
@NullMarked
package io.cachetriage.core.diagnosis.metrics;

import org.jspecify.annotations.NullMarked;
