/** The Spring Boot shop, its traffic and its scenarios. */
@NullMarked
package io.cachetriage.realapps.spring;

import org.jspecify.annotations.NullMarked;
