/** HTTP traffic to an application on loopback. */
@NullMarked
package io.cachetriage.realapps.load;

import org.jspecify.annotations.NullMarked;
