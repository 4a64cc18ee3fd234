/** The Queries screen: query classes of the running watch or of an opened slow log. */
@NullMarked
package io.cachetriage.views.queries;

import org.jspecify.annotations.NullMarked;
