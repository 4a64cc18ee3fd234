/** What is normal for each target, kept from one watch to the next. */
@NullMarked
package io.cachetriage.connectors.storage.baseline;

import org.jspecify.annotations.NullMarked;
