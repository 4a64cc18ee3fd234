package io.cachetriage.core.text;

import java.text.MessageFormat;
import java.util.Locale;
import java.util.ResourceBundle;

/** A resource bundle of {@link MessageFormat} patterns. Arguments are inserted as plain text. */
public final class Messages {
    private final ResourceBundle bundle;
    private final Locale locale;

    public Messages(ResourceBundle bundle, Locale locale) {
        this.bundle = bundle;
        this.locale = locale;
    }

    public String get(String key, Object... arguments) {
        return new MessageFormat(bundle.getString(key), locale).format(arguments);
    }

    /** The message {@code group.constant-name}. */
    public String get(String group, Enum<?> constant, Object... arguments) {
        return get(group + "." + Slug.of(constant), arguments);
    }

    public boolean has(String key) {
        return bundle.containsKey(key);
    }
}
