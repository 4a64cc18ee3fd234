/** Tries what a target allows, without changing it. */
@NullMarked
package io.cachetriage.connectors.doctor;

import org.jspecify.annotations.NullMarked;
