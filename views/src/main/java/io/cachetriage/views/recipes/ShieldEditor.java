package io.cachetriage.views.recipes;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.Fixes;
import io.cachetriage.core.fix.plan.Sample;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.recipe.ShieldRecipe;
import io.cachetriage.core.model.recipe.Template;
import io.cachetriage.views.common.LatestErrand;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Note;
import io.cachetriage.views.common.NoteList;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.ViewContext;
import io.cachetriage.views.form.Form;
import io.cachetriage.views.form.Mistyped;
import io.cachetriage.views.form.TextInput;
import io.cachetriage.views.preview.FixChoice;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.control.Button;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** How the application notes an absent row. The marker cannot be typed, only copied from one that it wrote. */
final class ShieldEditor extends RecipeEditor {
    private final TextInput key;
    private final TextInput markerKey;
    private final TextInput source;
    private final NoteList copied = Nodes.withId(NoteList.wrapping(), "recipe-marker");
    private @Nullable Bytes marker;

    ShieldEditor(ViewContext context, Fixes fixes, @Nullable ShieldRecipe saved) {
        super(
                context.texts(),
                context.texts().get("fix.choice", FixChoice.SHIELD),
                saved,
                context.texts().get("recipes.lookup"));
        sql.code("SELECT id FROM goods WHERE id = {id}");
        key = form.line("key", texts.get("column.key")).code("goods:{id}");
        markerKey = form.line("marker-key", texts.get("recipes.marker-key")).code("goods:null:{id}");
        source = form.line("marker-from", texts.get("recipes.marker-from"))
                .code("")
                .hint(texts.get("recipes.marker-from.hint"));
        LatestErrand copying = new LatestErrand(context.errands());
        Button copy = Nodes.button(
                "recipe-copy-marker", texts.get("recipes.copy-marker"), Feather.COPY, () -> copy(fixes, copying));
        getChildren().addAll(key, markerKey, source, copy, copied);
        if (saved != null) {
            sql.set(saved.lookup());
            key.set(saved.key());
            markerKey.set(saved.markerKey().equals(saved.key()) ? "" : saved.markerKey());
            take(saved.marker());
        }
    }

    @Override
    ShieldRecipe recipe(String recipeName) {
        String lookup = sql.needed();
        if (marker == null) {
            throw new Mistyped(texts.get("recipes.no-marker"));
        }
        return new ShieldRecipe(recipeName, lookup, key.needed(), markerKey.text(), marker);
    }

    @Override
    Optional<Supplier<Sample>> trial(Fixes fixes) {
        ShieldRecipe recipe = recipe("sample");
        String from = source();
        Sample.Entry written =
                new Sample.Entry(recipe.markerKey(), recipe.marker().text());
        return Optional.of(() -> {
            try {
                Bytes seen = fixes.observeMarker(from);
                Failure differs = seen.equals(recipe.marker()) ? null : new Failure(Problem.MARKER_DIFFERS, from);
                return new Sample(List.of(), 0, written, new Sample.Entry(from, seen.text()), differs);
            } catch (Failure unseen) {
                if (unseen.problem() != Problem.NO_MARKER_SEEN) {
                    throw unseen;
                }
                return new Sample(List.of(), 0, written, null, null);
            }
        });
    }

    private String source() {
        return source.text().isEmpty()
                ? new Template(markerKey.text().isEmpty() ? key.needed() : markerKey.text()).pattern()
                : source.text();
    }

    private void copy(Fixes fixes, LatestErrand copying) {
        Consumer<RuntimeException> refuse =
                error -> copied.show(List.of(new Note(Sign.BAD, Form.explain(error, texts))));
        try {
            String from = source();
            copied.show(List.of(new Note(Sign.WAITING, texts.get("sample.reading"))));
            copying.fetch(() -> fixes.observeMarker(from), this::take, refuse);
        } catch (Mistyped mistyped) {
            refuse.accept(mistyped);
        }
    }

    private void take(Bytes observed) {
        marker = observed;
        copied.show(List.of(new Note(Sign.GOOD, texts.get("recipes.marker", observed.text(), observed.length()))));
        form.edited();
    }
}
