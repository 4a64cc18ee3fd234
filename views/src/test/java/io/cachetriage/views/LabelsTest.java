package io.cachetriage.views;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.core.alert.Alert;
import io.cachetriage.core.incident.Kind;
import io.cachetriage.core.observation.Source;
import io.cachetriage.core.recipe.Writes;
import io.cachetriage.core.text.Slug;
import io.cachetriage.views.chart.TimeRange;
import io.cachetriage.views.preview.FixChoice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.MessageFormat;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares the bundle with the keys that the sources ask for. */
class LabelsTest {
    private static final ResourceBundle LABELS =
            ResourceBundle.getBundle("io.cachetriage.views.labels", Locale.ENGLISH);
    private static final Pattern ASKED_FOR = Pattern.compile("[tT]exts(?:\\(\\))?\\s*\\.get\\(\\s*\"([^\"]+)\"");
    private static final Pattern KEY_LIKE = Pattern.compile("\"([a-z-]+\\.[a-z.-]+)\"");
    private static final List<Kind> DRILLS =
            Arrays.stream(Kind.values()).filter(Kind::isCacheIncident).toList();

    /** The beginnings of keys that the code completes, each with its endings. */
    private static final Map<String, List<String>> FAMILIES = Map.of(
            "range", slugs(List.of(TimeRange.values())),
            "tile.alert", slugs(List.of(Alert.Type.values())),
            "drill.does", slugs(DRILLS),
            "drill.look-for", slugs(DRILLS),
            "chip.advice", slugs(List.of(Source.MYSQL, Source.SLOW_LOG)),
            "screen.", List.of("overview", "incidents", "queries", "drills", "nodes"),
            "connect.hint.", List.of("name", "redis", "mysql", "slow-log", "ssh"),
            "connect.field",
                    List.of(
                            "name",
                            "redis",
                            "redis-password",
                            "mysql",
                            "mysql-password",
                            "slow-log",
                            "ssh",
                            "hit-rate",
                            "memory",
                            "connections",
                            "hold",
                            "capacity"));

    private static final Map<String, List<String>> FIX_FAMILIES = Map.of(
            "fix.choice",
            slugs(List.of(FixChoice.values())),
            "fix.about",
            slugs(List.of(FixChoice.values())),
            "top.writes",
            slugs(List.of(Writes.values())),
            "writes.name",
            slugs(List.of(Writes.values())),
            "writes.about",
            slugs(List.of(Writes.values())));

    @Test
    void noLabelIsMissing() throws IOException {
        Set<String> wanted = keysInSources();
        wanted.removeAll(FAMILIES.keySet());
        wanted.removeAll(FIX_FAMILIES.keySet());
        assertThat(LABELS.keySet()).containsAll(wanted);
    }

    @Test
    void noLabelIsUnused() throws IOException {
        assertThat(keysInSources()).containsAll(LABELS.keySet());
    }

    @Test
    void everyLabelIsAPatternWithNoLoneApostrophe() {
        for (String key : LABELS.keySet()) {
            String pattern = LABELS.getString(key);
            assertThat(pattern.replace("''", "")).as(key).doesNotContain("'");
            assertThat(MessageFormat.format(pattern, "a", "b", "c")).as(key).doesNotContain("{");
        }
    }

    private static Set<String> keysInSources() throws IOException {
        Set<String> keys = new TreeSet<>();
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String source = Files.readString(file);
                Stream.of(ASKED_FOR, KEY_LIKE)
                        .flatMap(form -> form.matcher(source).results())
                        .forEach(found -> keys.add(found.group(1)));
            }
        }
        keys.removeAll(Set.of(LABELS.getBaseBundleName(), "user.home"));
        Map<String, List<String>> families = new HashMap<>(FAMILIES);
        families.putAll(FIX_FAMILIES);
        families.forEach((start, endings) -> {
            if (keys.contains(start)) {
                endings.forEach(ending -> keys.add(start.endsWith(".") ? start + ending : start + "." + ending));
            }
        });
        return keys;
    }

    private static List<String> slugs(List<? extends Enum<?>> constants) {
        return constants.stream().map(Slug::of).toList();
    }
}
