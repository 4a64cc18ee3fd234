/** From observations to snapshots, through metrics, baseline, ledger, rules and incident. Each uses only those before it. */
@NullMarked
package io.cachetriage.core.diagnosis;

import org.jspecify.annotations.NullMarked;
