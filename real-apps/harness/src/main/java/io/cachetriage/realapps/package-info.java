/** Records faults and harmless changes in applications whose caching code is not ours. */
@NullMarked
package io.cachetriage.realapps;

import org.jspecify.annotations.NullMarked;
