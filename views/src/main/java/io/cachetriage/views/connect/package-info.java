/** The connect dialog: saved profiles, the form, and the test of its sources. */
@NullMarked
package io.cachetriage.views.connect;

import org.jspecify.annotations.NullMarked;
