/** The figures that are charted and cited as evidence. */
@NullMarked
package io.cachetriage.core.signal;

import org.jspecify.annotations.NullMarked;
