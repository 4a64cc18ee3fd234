/** The editor of a profile's recipes and switches. */
@NullMarked
package io.cachetriage.views.recipes;

import org.jspecify.annotations.NullMarked;
