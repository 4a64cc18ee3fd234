/** Saved profiles: one YAML file each, which people may edit and which never holds a password. */
@NullMarked
package io.cachetriage.connectors.storage.profile;

import org.jspecify.annotations.NullMarked;
