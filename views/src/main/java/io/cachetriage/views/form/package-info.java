/** Labelled inputs, and the reading of what is typed into them. */
@NullMarked
package io.cachetriage.views.form;

import org.jspecify.annotations.NullMarked;
