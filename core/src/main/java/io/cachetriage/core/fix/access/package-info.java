/** What fixes need from the servers and the disk. Every method may throw a failure that names the cause. */
@NullMarked
package io.cachetriage.core.fix.access;

import org.jspecify.annotations.NullMarked;
