/** A table that sorts, filters and copies while its rows change. */
@NullMarked
package io.cachetriage.views.table;

import org.jspecify.annotations.NullMarked;
