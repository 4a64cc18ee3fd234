package io.cachetriage.app.cli;

import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.text.Slug;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine;

/** Reads one word of {@code --fail-on}: a kind, or {@code any}. */
record KindsOption(Set<Kind> kinds) {
    static final class Converter implements CommandLine.ITypeConverter<KindsOption> {
        @Override
        public KindsOption convert(String text) {
            String word = text.strip();
            try {
                return new KindsOption(
                        word.equalsIgnoreCase("any")
                                ? EnumSet.allOf(Kind.class)
                                : Set.of(Slug.parse(Kind.class, word)));
            } catch (IllegalArgumentException unknown) {
                throw new CommandLine.TypeConversionException("write any, or some of "
                        + Arrays.stream(Kind.values()).map(Slug::of).collect(Collectors.joining(",")));
            }
        }
    }
}
