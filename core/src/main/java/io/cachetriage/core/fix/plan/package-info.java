/** What an operator asks for, and what a fix would do. */
@NullMarked
package io.cachetriage.core.fix.plan;

import org.jspecify.annotations.NullMarked;
