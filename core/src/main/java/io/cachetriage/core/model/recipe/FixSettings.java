package io.cachetriage.core.model.recipe;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A profile's settings for fixes.
 *
 * @param databaseCapacity the reads a second that the database can take; null if nobody has said
 */
public record FixSettings(
        Writes writes, @Nullable Integer databaseCapacity, List<Recipe> recipes, List<Switch> switches) {
    public static final FixSettings DEFAULT = new FixSettings(Writes.NEVER, null, List.of(), List.of());

    public FixSettings {
        if (databaseCapacity != null && databaseCapacity < 1) {
            throw new Failure(Problem.BAD_CAPACITY);
        }
        recipes = List.copyOf(recipes);
        switches = List.copyOf(switches);
    }

    public FixSettings withWrites(Writes newWrites) {
        return new FixSettings(newWrites, databaseCapacity, recipes, switches);
    }

    public FixSettings withDatabaseCapacity(@Nullable Integer readsPerSecond) {
        return new FixSettings(writes, readsPerSecond, recipes, switches);
    }

    /** Adds it, in place of any of the same name. */
    public FixSettings withRecipe(Recipe recipe) {
        return new FixSettings(writes, databaseCapacity, Names.put(recipes, recipe, Recipe::name), switches);
    }

    public FixSettings withoutRecipe(String name) {
        return new FixSettings(writes, databaseCapacity, Names.remove(recipes, name, Recipe::name), switches);
    }

    /** Adds it, in place of any of the same name. */
    public FixSettings withSwitch(Switch pointer) {
        return new FixSettings(writes, databaseCapacity, recipes, Names.put(switches, pointer, Switch::name));
    }

    public FixSettings withoutSwitch(String name) {
        return new FixSettings(writes, databaseCapacity, recipes, Names.remove(switches, name, Switch::name));
    }

    public <R extends Recipe> R recipe(String name, Class<R> type) {
        return Names.find(recipes, name, Recipe::name)
                .filter(type::isInstance)
                .map(type::cast)
                .orElseThrow(() -> new Failure(Problem.RECIPE_MISSING, name));
    }

    public Switch switchNamed(String name) {
        return Names.find(switches, name, Switch::name).orElseThrow(() -> new Failure(Problem.SWITCH_MISSING, name));
    }
}
