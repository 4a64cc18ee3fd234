/** A cache is asked for rows that do not exist. */
@NullMarked
package io.cachetriage.core.diagnosis.rules.penetration;

import org.jspecify.annotations.NullMarked;
