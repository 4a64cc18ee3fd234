/** A small cache-aside shop that runs as a child process and generates its own load. */
@NullMarked
package io.cachetriage.drills.shop;

import org.jspecify.annotations.NullMarked;
