package io.cachetriage.app.cli;

import io.cachetriage.core.login.Prompts;
import io.cachetriage.core.login.Question;
import io.cachetriage.core.text.Wording;
import java.io.Console;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Asks at the terminal, without showing what is typed. */
record TerminalPrompts(Console console, Locale locale) implements Prompts {
    /** Nobody is asked where input or output is redirected. */
    @SuppressWarnings("SystemConsoleNull") // The launcher chooses the console of java.base, which is null then.
    static Prompts ofProcess(Locale locale) {
        Console console = System.console();
        return console == null ? Prompts.NOBODY : new TerminalPrompts(console, locale);
    }

    @Override
    public @Nullable String ask(Question question) {
        char[] typed = console.readPassword("%s ", new Wording(locale).question(question));
        return typed == null || typed.length == 0 ? null : new String(typed);
    }
}
