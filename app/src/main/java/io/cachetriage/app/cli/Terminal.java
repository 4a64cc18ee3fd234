package io.cachetriage.app.cli;

import io.cachetriage.connectors.fixes.LiveFixes;
import io.cachetriage.connectors.secrets.Keychain;
import io.cachetriage.connectors.secrets.Passwords;
import io.cachetriage.connectors.secrets.SystemKeychain;
import io.cachetriage.connectors.storage.profile.ConfigFolder;
import io.cachetriage.connectors.storage.profile.ProfileStore;
import io.cachetriage.core.fix.guard.Timing;
import io.cachetriage.core.login.Prompts;
import io.cachetriage.core.text.Messages;
import io.cachetriage.core.text.Wording;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a command reads from and writes to, with the words it speaks in. */
public record Terminal(
        PrintWriter out,
        PrintWriter err,
        Map<String, String> environment,
        Locale locale,
        Prompts prompts,
        Keychain keychain) {
    /** With nobody to ask. */
    public Terminal(PrintWriter out, PrintWriter err, Map<String, String> environment, Locale locale) {
        this(out, err, environment, locale, Prompts.NOBODY, new SystemKeychain());
    }

    public static Terminal ofProcess() {
        Locale locale = LanguageSetting.in(System.getenv()).locale().orElseGet(Locale::getDefault);
        return new Terminal(
                writer(FileDescriptor.out),
                writer(FileDescriptor.err),
                System.getenv(),
                locale,
                TerminalPrompts.ofProcess(locale),
                new SystemKeychain());
    }

    /** Whether a person reads the output, and not a file, a pipe or a pipeline's log. */
    boolean isInteractive() {
        return prompts != Prompts.NOBODY && !environment.containsKey("CI");
    }

    public Wording wording() {
        return new Wording(locale);
    }

    public Messages messages() {
        return new Messages(locale, "io.cachetriage.app", List.of("messages", "language"));
    }

    LiveFixes fixes() {
        return new LiveFixes(environment, Timing.USUAL, prompts);
    }

    Path dataFolder() {
        return ConfigFolder.resolveData(environment);
    }

    Passwords passwords() {
        return new Passwords(environment, keychain);
    }

    ProfileStore profiles() {
        return new ProfileStore(ConfigFolder.resolve(environment));
    }

    private static PrintWriter writer(FileDescriptor descriptor) {
        return new PrintWriter(new FileOutputStream(descriptor), true, StandardCharsets.UTF_8);
    }
}
