package io.cachetriage.app.cli;

import io.cachetriage.connectors.live.LiveFeed;
import io.cachetriage.connectors.secrets.Passwords;
import io.cachetriage.connectors.ssh.Tunnels;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.login.Prompts;
import io.cachetriage.core.login.Question;
import io.cachetriage.core.model.observation.Source;
import io.cachetriage.core.target.Address;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.target.Server;
import io.cachetriage.core.target.Target;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Gets a command in: opens its tunnels, finds its passwords, and asks a person for those that the servers miss. */
record Login(Terminal terminal, Tunnels tunnels) {
    Profile complete(Profile given) throws InterruptedException {
        Passwords passwords = terminal.passwords();
        Profile filled = passwords.fill(given);
        tunnels.openRoute(filled.target());
        if (terminal.prompts() == Prompts.NOBODY
                || given.target().addresses().stream().allMatch(address -> address.password() != null)) {
            return filled;
        }
        Set<Server> wanting = wanting(filled);
        Map<Server, String> typed = new EnumMap<>(Server.class);
        for (Address address : filled.target().addresses()) {
            String answer = wanting.contains(address.server())
                    ? terminal.prompts().ask(new Question(Question.Type.PASSWORD, address.toString(), ""))
                    : null;
            if (answer != null) {
                typed.put(address.server(), answer);
            }
        }
        Profile answered = filled.withTarget(filled.target()
                .withEachAddress(address -> typed.containsKey(address.server())
                        ? address.withPassword(typed.get(address.server()))
                        : address));
        if (!typed.isEmpty() && given.target().keychain()) {
            typed.keySet().removeAll(wanting(answered));
            remember(
                    passwords,
                    given.target().withEachAddress(address -> address.withPassword(typed.get(address.server()))));
        }
        return answered;
    }

    private void remember(Passwords passwords, Target target) {
        try {
            passwords.remember(target);
        } catch (Failure noKeychain) {
            terminal.err().println(terminal.wording().sentence(noKeychain));
        }
    }

    private Set<Server> wanting(Profile profile) throws InterruptedException {
        Target target = profile.target();
        Target servers = new Target(target.redis(), target.mysql(), null, null, target.ssh(), false);
        try (LiveFeed feed = new LiveFeed(profile.withTarget(servers).withKeySampling(false), tunnels)) {
            return feed.connect().stream()
                    .filter(status ->
                            status.problem() == Problem.PASSWORD_NEEDED || status.problem() == Problem.LOGIN_REFUSED)
                    .map(status -> status.source() == Source.MYSQL ? Server.MYSQL : Server.REDIS)
                    .collect(Collectors.toSet());
        }
    }
}
