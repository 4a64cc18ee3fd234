/** The banner that answers, above every screen, whether something is wrong. */
@NullMarked
package io.cachetriage.views.verdict;

import org.jspecify.annotations.NullMarked;
