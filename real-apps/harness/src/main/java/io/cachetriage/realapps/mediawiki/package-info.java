/** Debian's MediaWiki, its traffic and its scenarios. */
@NullMarked
package io.cachetriage.realapps.mediawiki;

import org.jspecify.annotations.NullMarked;
