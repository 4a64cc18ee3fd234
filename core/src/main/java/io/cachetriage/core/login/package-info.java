/** Asking a person for a secret, at a terminal or in the window. */
@NullMarked
package io.cachetriage.core.login;

import org.jspecify.annotations.NullMarked;
