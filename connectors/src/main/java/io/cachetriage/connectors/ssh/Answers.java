package io.cachetriage.connectors.ssh;

import io.cachetriage.core.login.Prompts;
import io.cachetriage.core.login.Question;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.sshd.client.auth.keyboard.UserInteraction;
import org.apache.sshd.client.session.ClientSession;
import org.jspecify.annotations.Nullable;

/** Answers what one login asks: once from memory or the environment, and after that from a person. */
final class Answers implements UserInteraction {
    private static final Pattern PASSWORD_PROMPT = Pattern.compile("(?i)\\s*(?:\\S+'s )?password(?: for \\S+)?:?\\s*");

    private final String login;
    private final @Nullable String password;
    private final @Nullable String passphrase;
    private final Map<Question, String> remembered;
    private final Prompts prompts;
    private final Set<Question> tried = new HashSet<>();
    private boolean declined;

    /** @param remembered passwords and passphrases for a reconnection, never one-time codes */
    Answers(
            String login,
            @Nullable String password,
            @Nullable String passphrase,
            Map<Question, String> remembered,
            Prompts prompts) {
        this.login = login;
        this.password = password;
        this.passphrase = passphrase;
        this.remembered = remembered;
        this.prompts = prompts;
    }

    /** Declining one key's passphrase only skips that key. */
    synchronized @Nullable String passphrase(String keyFile) {
        String answer = secret(new Question(Question.Type.PASSPHRASE, keyFile, ""), passphrase);
        declined = false;
        return answer;
    }

    @Override
    public synchronized @Nullable String resolveAuthPasswordAttempt(ClientSession session) {
        return secret(new Question(Question.Type.PASSWORD, login, ""), password);
    }

    @Override
    public synchronized String @Nullable [] interactive(
            ClientSession session, String name, String instruction, String language, String[] asked, boolean[] echo) {
        String[] answers = new String[asked.length];
        for (int i = 0; i < asked.length; i++) {
            String answer = PASSWORD_PROMPT.matcher(asked[i]).matches()
                    ? resolveAuthPasswordAttempt(session)
                    : ask(new Question(Question.Type.CHALLENGE, login, instruction + " " + asked[i]));
            if (answer == null) {
                return null;
            }
            answers[i] = answer;
        }
        return answers;
    }

    @Override
    public @Nullable String getUpdatedPassword(ClientSession session, String prompt, String language) {
        return null;
    }

    private @Nullable String secret(Question question, @Nullable String given) {
        String known = remembered.containsKey(question) ? remembered.get(question) : given;
        String answer = tried.add(question) && known != null ? known : ask(question);
        if (answer != null) {
            remembered.put(question, answer);
        }
        return answer;
    }

    private @Nullable String ask(Question question) {
        String answer = declined ? null : prompts.ask(question);
        declined = answer == null;
        return answer;
    }
}
