package io.cachetriage.core.recipe;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A warmup through the application's own address.
 *
 * @param headers a value may hold {@code ${CACHETRIAGE_HEADER_NAME}}, which is read from the environment
 * @param key the key that should appear; null to learn it from the first requests
 */
public record UrlRecipe(
        String name,
        String query,
        String url,
        Map<String, String> headers,
        @Nullable String key) implements WarmRecipe {
    public UrlRecipe {
        name = Names.checked(name);
        query = Names.filled("query", query);
        url = Names.filled("url", url);
        headers = Collections.unmodifiableMap(new LinkedHashMap<>(headers));
        key = key == null || key.isBlank() ? null : key.strip();
    }

    /** Leaves out the address and the headers, which may hold a credential. */
    @Override
    public String toString() {
        return "UrlRecipe[" + name + "]";
    }
}
