/** Plays one scenario on private servers, records it and checks its label. */
@NullMarked
package io.cachetriage.realapps.play;

import org.jspecify.annotations.NullMarked;
