/** The Nodes screen: each Redis and MySQL node by itself. */
@NullMarked
package io.cachetriage.views.nodes;

import org.jspecify.annotations.NullMarked;
