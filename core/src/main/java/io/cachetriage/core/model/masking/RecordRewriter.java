package io.cachetriage.core.model.masking;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Copies a tree of records, lists and maps with some values replaced, so that masking needs no twin of each record.
 * What holds nothing to replace is not copied.
 */
@SuppressWarnings("ReferenceEquality") // The same object means that nothing in it was replaced.
final class RecordRewriter {
    private record Layout(List<Method> accessors, Constructor<?> constructor) {}

    private static final ClassValue<Layout> LAYOUTS = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            RecordComponent[] components = type.getRecordComponents();
            List<Method> accessors =
                    Arrays.stream(components).map(RecordComponent::getAccessor).toList();
            try {
                Constructor<?> constructor = type.getDeclaredConstructor(
                        Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
                constructor.setAccessible(true);
                accessors.forEach(accessor -> accessor.setAccessible(true));
                return new Layout(accessors, constructor);
            } catch (NoSuchMethodException e) {
                throw new LinkageError("Every record has its constructor", e);
            }
        }
    };

    private final BiFunction<String, Object, @Nullable Object> rule;

    /**
     * @param rule given each value with the name of the component that holds it, and gives its replacement. A map's keys
     *     come with that name and {@code .key}.
     */
    RecordRewriter(BiFunction<String, Object, @Nullable Object> rule) {
        this.rule = rule;
    }

    @SuppressWarnings("unchecked") // A copy has its original's class.
    <T extends Record> T rewrite(T value) {
        Layout layout = LAYOUTS.get(value.getClass());
        @Nullable Object[] fields = new Object[layout.accessors().size()];
        boolean changed = false;
        try {
            for (int i = 0; i < fields.length; i++) {
                Method accessor = layout.accessors().get(i);
                Object field = accessor.invoke(value);
                fields[i] = accessor.getReturnType().isPrimitive() ? field : rewrite(accessor.getName(), field);
                changed |= fields[i] != field;
            }
            return changed ? (T) layout.constructor().newInstance(fields) : value;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Could not copy a " + value.getClass().getName(), e);
        }
    }

    private @Nullable Object rewrite(String component, @Nullable Object original) {
        Object value = original == null ? null : rule.apply(component, original);
        if (value instanceof Record nested) {
            return rewrite(nested);
        }
        if (value instanceof List<?> list) {
            return rewriteList(component, list);
        }
        return value instanceof Map<?, ?> map ? rewriteMap(component, map) : value;
    }

    private List<?> rewriteList(String component, List<?> list) {
        List<@Nullable Object> copy = new ArrayList<>(list.size());
        boolean changed = false;
        for (Object element : list) {
            Object rewritten = rewrite(component, element);
            copy.add(rewritten);
            changed |= rewritten != element;
        }
        return changed ? Collections.unmodifiableList(copy) : list;
    }

    private Map<?, ?> rewriteMap(String component, Map<?, ?> map) {
        Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
        String keyComponent = component + ".key";
        boolean changed = false;
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            Object key = rewrite(keyComponent, entry.getKey());
            Object value = rewrite(component, entry.getValue());
            copy.put(key, value);
            changed |= key != entry.getKey() || value != entry.getValue();
        }
        return changed ? Collections.unmodifiableMap(copy) : map;
    }
}
