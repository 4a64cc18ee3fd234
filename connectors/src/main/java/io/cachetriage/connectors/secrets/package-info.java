/** Where passwords come from: the environment and the system's keychain. */
@NullMarked
package io.cachetriage.connectors.secrets;

import org.jspecify.annotations.NullMarked;
