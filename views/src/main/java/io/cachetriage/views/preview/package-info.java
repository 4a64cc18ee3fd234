/** The way from a request to a running fix: its form, its preview and its approval. */
@NullMarked
package io.cachetriage.views.preview;

import org.jspecify.annotations.NullMarked;
