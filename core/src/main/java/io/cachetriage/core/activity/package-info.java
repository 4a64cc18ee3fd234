/** What the console itself does to a target, so that a watch can mark it and keep it out of its figures. */
@NullMarked
package io.cachetriage.core.activity;

import org.jspecify.annotations.NullMarked;
