/** Wires the window to live servers. */
@NullMarked
package io.cachetriage.app.desktop;

import org.jspecify.annotations.NullMarked;
