/** Time charts on canvases, and the time axis that they share. */
@NullMarked
package io.cachetriage.views.chart;

import org.jspecify.annotations.NullMarked;
