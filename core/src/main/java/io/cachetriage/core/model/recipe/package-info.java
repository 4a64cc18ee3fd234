/** What a profile says about fixes: whether they may write, and the recipes and switches that they start from. */
@NullMarked
package io.cachetriage.core.model.recipe;

import org.jspecify.annotations.NullMarked;
