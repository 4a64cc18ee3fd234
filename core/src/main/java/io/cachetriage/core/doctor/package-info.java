/** What a target lets the console do, and the privileges that would allow the rest. */
@NullMarked
package io.cachetriage.core.doctor;

import org.jspecify.annotations.NullMarked;
