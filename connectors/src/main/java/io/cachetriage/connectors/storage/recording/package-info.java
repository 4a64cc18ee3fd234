/** Recordings: gzipped JSON Lines. The stored types are the format; changing one needs a new version. */
@NullMarked
package io.cachetriage.connectors.storage.recording;

import org.jspecify.annotations.NullMarked;
