/** Sentences and figures for people, made from the bundles. */
@NullMarked
package io.cachetriage.core.text;

import org.jspecify.annotations.NullMarked;
