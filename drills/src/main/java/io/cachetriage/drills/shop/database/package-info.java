/** The shop's tables, and the statements that it sends. */
@NullMarked
package io.cachetriage.drills.shop.database;

import org.jspecify.annotations.NullMarked;
