/** The one place that decodes keys, groups them into patterns, guesses their roles and masks what is private. */
@NullMarked
package io.cachetriage.core.model.key;

import org.jspecify.annotations.NullMarked;
