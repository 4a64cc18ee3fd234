/** The commands. */
@NullMarked
package io.cachetriage.app.cli;

import org.jspecify.annotations.NullMarked;
