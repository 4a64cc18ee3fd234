/** A shop that leaves its caching, sessions and SQL to Spring Boot, Spring Session and Hibernate. */
@NullMarked
package io.cachetriage.springshop;

import org.jspecify.annotations.NullMarked;
