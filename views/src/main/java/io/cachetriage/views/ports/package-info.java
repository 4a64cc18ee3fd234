/** What the window needs from the application. All but the getters may block or throw a Failure. */
@NullMarked
package io.cachetriage.views.ports;

import org.jspecify.annotations.NullMarked;
