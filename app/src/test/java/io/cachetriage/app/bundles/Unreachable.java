package io.cachetriage.app.bundles;

import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.text.Slug;
import java.util.EnumSet;
import java.util.regex.Pattern;

/** Keys that the types allow but a condition in the code rules out. They must have no message. */
final class Unreachable {
    private static final Pattern KEYS = Pattern.compile(String.join(
            "|",
            "because\\.unknown",
            "mark\\.note",
            "(report|runs)\\.ending\\.complete",
            "(alternative\\..*|drill\\.(does|look-for))\\.(redis|database|unexplained)",
            "compare\\.unlike\\.(?!user-throughput$|cache-reads$|length$).*",
            "key-reason\\.(?!cliff|hot-key).*\\.(past|capacity|rebuild)",
            "key-reason\\.(cliff.*\\.rebuild|hot-key\\.capacity)",
            "connect\\.hint\\.(.*-password|hit-rate|memory|connections|hold|capacity)",
            "notice\\.foretold\\.(?!expiry-cliff$|hot-key-expiring$|more$).*",
            "chip\\.advice\\.(?!mysql$|slow-log$).*",
            // Only what can be wrong with a source has a brief form.
            "brief\\.(ssh-.*|no-keychain|table-needs-mysql|trial-denied|redis-unseen|file-unwritable|file-exists)"));

    private Unreachable() {}

    static boolean is(String key) {
        return KEYS.matcher(key).matches() || (key.startsWith("brief.") && pastTheSources(key));
    }

    private static boolean pastTheSources(String key) {
        return EnumSet.complementOf(EnumSet.range(Problem.REFUSED, Problem.IS_ERROR_LOG)).stream()
                .anyMatch(problem -> key.equals("brief." + Slug.of(problem)));
    }
}
