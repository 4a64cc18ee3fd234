/** Faults to rehearse: the demo, and a seeded catalogue whose truth is known. */
@NullMarked
package io.cachetriage.drills;

import org.jspecify.annotations.NullMarked;
