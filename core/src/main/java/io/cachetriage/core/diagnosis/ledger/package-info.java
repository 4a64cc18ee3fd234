/** Sums the nodes into one second, learns what is normal, and accounts for the extra database reads. */
@NullMarked
package io.cachetriage.core.diagnosis.ledger;

import org.jspecify.annotations.NullMarked;
