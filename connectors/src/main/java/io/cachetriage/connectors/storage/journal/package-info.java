/** The SQLite file that all of an account's processes share: the journal of fixes, and their activity. */
@NullMarked
package io.cachetriage.connectors.storage.journal;

import org.jspecify.annotations.NullMarked;
