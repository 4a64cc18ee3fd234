/** The JSON that scripts read. */
@NullMarked
package io.cachetriage.connectors.export;

import org.jspecify.annotations.NullMarked;
