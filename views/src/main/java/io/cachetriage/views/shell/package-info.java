/** The window: its frame, navigation and the life of a session. */
@NullMarked
package io.cachetriage.views.shell;

import org.jspecify.annotations.NullMarked;
