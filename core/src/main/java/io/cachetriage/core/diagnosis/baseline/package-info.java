/** What is normal for a target, lately and in the long run. */
@NullMarked
package io.cachetriage.core.diagnosis.baseline;

import org.jspecify.annotations.NullMarked;
