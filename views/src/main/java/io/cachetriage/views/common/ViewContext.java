package io.cachetriage.views.common;

/** What every view is built with. */
public record ViewContext(Texts texts, Appearance appearance, Errands errands) {}
