/** The Incidents screen: each incident with its evidence and its runbook. */
@NullMarked
package io.cachetriage.views.incidents;

import org.jspecify.annotations.NullMarked;
