/** Requests to the application's own addresses. */
@NullMarked
package io.cachetriage.connectors.http;

import org.jspecify.annotations.NullMarked;
