package io.cachetriage.core.model.recipe;

/** A way to fill the cache. */
public sealed interface WarmRecipe extends Recipe permits UrlRecipe, TemplateRecipe {
    /** One SELECT that gives the rows, hottest first. */
    String query();
}
