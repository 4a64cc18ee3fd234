package io.cachetriage.core.fix.plan;

import java.util.List;
import java.util.stream.Collectors;

/** The keys that a fix is for, by their decoded names. */
public sealed interface Selection {
    /** As a plan and the journal name it. */
    String text();

    /** The keys that match a pattern such as {@code goods:*}. One without a wildcard names one key. */
    record Matching(String pattern) implements Selection {
        @Override
        public String text() {
            return pattern;
        }
    }

    /** Exactly these keys, whatever characters they hold. */
    record Named(List<String> names) implements Selection {
        private static final int MOST_SHOWN = 3;

        public Named {
            names = List.copyOf(names);
        }

        @Override
        public String text() {
            return names.stream()
                    .limit(MOST_SHOWN)
                    .collect(Collectors.joining(", ", "", names.size() > MOST_SHOWN ? ", …" : ""));
        }
    }

    /** The most-read keys that match, from a short sample of the traffic. */
    record Hottest(String pattern, int count) implements Selection {
        @Override
        public String text() {
            return pattern;
        }
    }
}
