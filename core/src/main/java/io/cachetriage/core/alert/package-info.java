/** Plain threshold alerts, which stand beside the diagnosis and never feed it. */
@NullMarked
package io.cachetriage.core.alert;

import org.jspecify.annotations.NullMarked;
