/** Each fix: what it checks in its preview, and the steps that it takes once the guard lets it. */
@NullMarked
package io.cachetriage.core.remedy;

import org.jspecify.annotations.NullMarked;
