package io.cachetriage.connectors.storage.yaml;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Mistake;
import io.cachetriage.core.failure.Problem;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** A YAML file's values by dotted name, each with its line, so that a failure can say where without quoting it. */
public final class YamlFields {
    private final Path file;
    private final Map<String, Field> fields;
    private final Map<String, Integer> entryCounts;

    public YamlFields(Path file, YAMLMapper mapper) {
        this(file, YamlText.read(file), mapper);
    }

    /** For text that is yet to be saved as that file. */
    public YamlFields(Path file, String text, YAMLMapper mapper) {
        this.file = file;
        FlatYaml flat = new FlatYaml(file, text, mapper);
        fields = flat.fields();
        entryCounts = flat.entryCounts();
    }

    /** Empty where the field is left out or blank. The reader refuses a text by throwing. */
    public <T> Optional<T> get(String name, Function<String, T> reader) {
        Field field = fields.get(Field.key(name));
        if (field == null || (field.text() != null && field.text().isEmpty())) {
            return Optional.empty();
        }
        if (field.text() == null) {
            throw failure(Problem.PROFILE_DAMAGED, field);
        }
        try {
            return Optional.of(reader.apply(field.text()));
        } catch (IllegalArgumentException e) {
            throw failure(Problem.PROFILE_DAMAGED, field);
        } catch (Failure e) {
            throw failure(e.problem() == Problem.PROFILE_HAS_PASSWORD ? e.problem() : Problem.PROFILE_DAMAGED, field);
        }
    }

    /** The same, with a sentence that says what the field takes. Its facts are the file, the line and the field. */
    public <T, M extends Enum<M> & Mistake> Optional<T> get(String name, Function<String, T> reader, M mistake) {
        try {
            return get(name, reader);
        } catch (Failure e) {
            throw new Failure(mistake, e.facts().toArray());
        }
    }

    /** The heading of each entry in a list of mappings, such as {@code prefixes.#0}. */
    public List<String> entries(String name) {
        Field field = fields.get(Field.key(name));
        if (field == null || "".equals(field.text())) {
            return List.of();
        }
        Integer count = entryCounts.get(Field.key(name));
        if (count == null) {
            throw failure(Problem.PROFILE_DAMAGED, field);
        }
        return IntStream.range(0, count)
                .mapToObj(index -> Field.entry(name, index))
                .toList();
    }

    /** Returns the file's version. One without the field {@code version} is taken as version 1. */
    public int requireVersionUpTo(int newest) {
        int version = get("version", YamlFields::version).orElse(1);
        if (version > newest) {
            throw new Failure(Problem.NEWER_FORMAT, file, version, newest);
        }
        return version;
    }

    public boolean has(String name) {
        return fields.containsKey(Field.key(name));
    }

    /** The line of a field or an entry that is there. */
    public int line(String name) {
        return Objects.requireNonNull(fields.get(Field.key(name))).line();
    }

    /** Empty where the field is left out. */
    public List<String> list(String name) {
        Field field = fields.get(Field.key(name));
        if (field != null && field.items() == null) {
            throw failure(Problem.PROFILE_DAMAGED, field);
        }
        return field == null ? List.of() : Objects.requireNonNull(field.items());
    }

    /** The names under a heading, as they are written. */
    public List<String> children(String heading) {
        int depth = heading.split("\\.", -1).length;
        Map<String, String> names = new LinkedHashMap<>();
        under(heading)
                .map(field -> field.name().split("\\.", -1)[depth])
                .forEach(name -> names.putIfAbsent(Field.key(name), name));
        return List.copyOf(names.values());
    }

    /** Builds something from the fields under a heading, and says where if they are not enough. */
    public <T> T within(String heading, Supplier<T> builder) {
        try {
            return builder.get();
        } catch (Failure e) {
            if (e.problem() != Problem.FIELD_NEEDED && e.problem() != Problem.RECIPE_BAD_NAME) {
                throw e;
            }
            int line = under(heading).mapToInt(Field::line).findFirst().orElse(1);
            throw failure(
                    Problem.PROFILE_DAMAGED,
                    new Field(
                            e.facts().isEmpty()
                                    ? heading
                                    : heading + "." + e.facts().get(0),
                            line,
                            null,
                            null));
        }
    }

    private Stream<Field> under(String heading) {
        return fields.values().stream().filter(field -> Field.key(field.name()).startsWith(Field.key(heading) + "."));
    }

    public void requireNoValue(String name) {
        Field field = fields.get(Field.key(name));
        if (field != null && !"".equals(field.text())) {
            throw failure(Problem.PROFILE_DAMAGED, field);
        }
    }

    /** A misspelt setting must not silently take its default. */
    public void requireOnly(List<String> names) {
        Set<String> keys = names.stream().map(Field::key).collect(Collectors.toSet());
        fields.forEach((key, field) -> {
            if (!keys.contains(key)) {
                throw failure(
                        key.endsWith("password") ? Problem.PROFILE_HAS_PASSWORD : Problem.PROFILE_UNKNOWN_FIELD, field);
            }
        });
    }

    private static int version(String text) {
        if (!text.matches("[1-9][0-9]{0,5}(?:\\.0+)?")) {
            throw new IllegalArgumentException();
        }
        return (int) Double.parseDouble(text);
    }

    private Failure failure(Problem problem, Field field) {
        return field.failure(problem, file);
    }
}
