/** Joins the drills to the console, which learns only their addresses. */
@NullMarked
package io.cachetriage.app.rehearsal;

import org.jspecify.annotations.NullMarked;
