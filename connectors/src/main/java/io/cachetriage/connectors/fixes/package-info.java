/** Joins the guard to real servers and to the journal. */
@NullMarked
package io.cachetriage.connectors.fixes;

import org.jspecify.annotations.NullMarked;
