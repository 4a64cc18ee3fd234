package io.cachetriage.core.fix.kinds.warm;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.Rows;
import io.cachetriage.core.fix.access.Value;
import io.cachetriage.core.fix.kinds.CachedExamples;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.recipe.Template;
import io.cachetriage.core.model.recipe.TemplateRecipe;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a template recipe's rows into the keys and values to write. */
final class TemplateEntries {
    private static final Pattern NOT_A_NAME = Pattern.compile("[^\\p{L}\\p{N}_]+");

    private final TemplateRecipe recipe;
    private final Template key;
    private final Template value;
    private final Map<String, Template> fields;

    TemplateEntries(TemplateRecipe recipe) {
        this.recipe = recipe;
        this.key = CachedExamples.keyTemplate(recipe.key());
        this.value = new Template(recipe.value());
        this.fields = recipe.format() == TemplateRecipe.Format.HASH ? RowRenderer.fields(recipe.value()) : Map.of();
    }

    Template key() {
        return key;
    }

    /** Values by decoded name, in the rows' order. The others go to {@code skipped}. */
    Map<String, Value> of(Rows rows, BiConsumer<String, Reason> skipped) {
        Stream.concat(key.columns().stream(), value.columns().stream()).forEach(rows::indexOf);
        requireBraces(rows);
        Map<String, Value> entries = new LinkedHashMap<>();
        for (List<Rows.Cell> row : rows.rows()) {
            RowRenderer filling = new RowRenderer(rows, row);
            String name = filling.name(key);
            Value content = name == null ? null : value(filling);
            if (name == null || content == null || content.isMarker() || !Depth.WHOLE.covers(content)) {
                skipped.accept(name == null ? key.pattern() : name, Reason.UNUSABLE_ROW);
            } else if (entries.putIfAbsent(name, content) != null) {
                skipped.accept(name, Reason.REPEATED_ROW);
            }
        }
        return entries;
    }

    /** A constant can be meant, as for a flag. One that spells a column is a slip, which an empty cache would not show. */
    private void requireBraces(Rows rows) {
        if (value.columns().isEmpty()) {
            NOT_A_NAME
                    .splitAsStream(value.text())
                    .filter(word -> rows.columns().stream().anyMatch(word::equalsIgnoreCase))
                    .findFirst()
                    .ifPresent(column -> {
                        throw new Failure(Problem.COLUMN_WITHOUT_BRACES, value.text(), column);
                    });
        }
    }

    private @Nullable Value value(RowRenderer filling) {
        if (recipe.format() != TemplateRecipe.Format.HASH) {
            Bytes bytes = recipe.format() == TemplateRecipe.Format.JSON ? filling.json(value) : filling.bytes(value);
            return bytes == null ? null : new Value.Text(bytes);
        }
        Map<Bytes, Bytes> hash = new LinkedHashMap<>();
        fields.forEach((name, template) -> {
            Bytes content = filling.bytes(template);
            if (content != null) {
                hash.put(Bytes.utf8(name), content);
            }
        });
        return hash.isEmpty() ? null : new Value.Hash(hash);
    }
}
