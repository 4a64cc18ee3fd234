/** Masks what is not known to be harmless in all that may leave the workstation, and shows it again on screen. */
@NullMarked
package io.cachetriage.core.model.masking;

import org.jspecify.annotations.NullMarked;
