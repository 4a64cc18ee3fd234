/** What to watch: addresses, profiles and their settings. */
@NullMarked
package io.cachetriage.core.target;

import org.jspecify.annotations.NullMarked;
