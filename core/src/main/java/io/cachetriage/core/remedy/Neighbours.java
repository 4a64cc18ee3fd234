package io.cachetriage.core.remedy;

import io.cachetriage.core.access.Depth;
import io.cachetriage.core.access.KeyState;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.Sample;
import io.cachetriage.core.guard.Keys;
import io.cachetriage.core.guard.Preview;
import io.cachetriage.core.guard.Scope;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.key.KeyGlob;
import io.cachetriage.core.model.key.KeySpelling;
import io.cachetriage.core.recipe.Template;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some of the real entries that are cached under a key template, which show how the application spells and stores. */
record Neighbours(List<KeyState> entries) {
    private static final int WANTED = 12;

    /** A key template must vary, and must stay under a literal prefix. */
    static Template keyTemplate(String text) {
        Template template = new Template(text);
        if (template.columns().isEmpty()) {
            throw new Failure(Problem.TEMPLATE_NEEDS_COLUMN, text);
        }
        KeyGlob unused = new KeyGlob(template.pattern());
        return template;
    }

    static Neighbours of(Template key, Preview preview) {
        Predicate<KeyState> real = state -> key.variablePart(state.key().text()).isPresent()
                && !preview.scope().holdsMarker(state)
                && preview.scope().protection(state.key().text()) == null;
        List<Bytes> keys = preview.keys().examples(new KeyGlob(key.pattern()), real, WANTED).stream()
                .map(KeyState::key)
                .toList();
        return new Neighbours(preview.keys().inspect(keys, Depth.WHOLE).stream()
                .filter(KeyState::exists)
                .toList());
    }

    /** The commonest way in which their keys are spelt. */
    Optional<KeySpelling> spelling() {
        return commonest(entries.stream().flatMap(entry -> KeySpelling.of(entry.key()).stream()));
    }

    /** One state for each name, looked for under their spelling if they show one. */
    List<KeyState> locate(List<String> names, Keys keys) {
        return spelling().map(known -> keys.locate(names, known)).orElseGet(() -> keys.locate(names, Depth.BRIEF));
    }

    long meanMemory() {
        return (long) entries.stream().mapToLong(KeyState::memory).average().orElse(0);
    }

    Sample.@Nullable Entry example(Scope scope) {
        for (KeyState entry : entries) {
            if (entry.value() != null) {
                return new Sample.Entry(
                        scope.shownName(entry.key().text()),
                        scope.shownText(entry.value().text()));
            }
        }
        return null;
    }

    static <T> Optional<T> commonest(Stream<T> items) {
        return items
                .collect(Collectors.groupingBy(Function.identity(), LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }
}
