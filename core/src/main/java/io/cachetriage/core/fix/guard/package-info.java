/** The rules that every fix passes, and the runner that alone can write. */
@NullMarked
package io.cachetriage.core.fix.guard;

import org.jspecify.annotations.NullMarked;
