/** The Drills screen, which starts and stops the demo's faults. */
@NullMarked
package io.cachetriage.views.drills;

import org.jspecify.annotations.NullMarked;
