/** What kind of application the shop is, drawn from a seed. */
@NullMarked
package io.cachetriage.drills.workload;

import org.jspecify.annotations.NullMarked;
