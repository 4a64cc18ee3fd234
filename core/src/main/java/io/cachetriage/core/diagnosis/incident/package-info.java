/** Adds the rules' findings up into incidents, with their culprits and evidence. */
@NullMarked
package io.cachetriage.core.diagnosis.incident;

import org.jspecify.annotations.NullMarked;
