/** The light and dark themes: colours, fonts and style sheets. */
@NullMarked
package io.cachetriage.themes;

import org.jspecify.annotations.NullMarked;
