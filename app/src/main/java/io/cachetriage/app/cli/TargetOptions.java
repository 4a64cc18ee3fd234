package io.cachetriage.app.cli;

import io.cachetriage.core.target.Address;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.target.Server;
import io.cachetriage.core.target.Target;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** TARGET: a saved profile, or addresses. */
final class TargetOptions {
    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    @Option(names = "--profile", paramLabel = "NAME", description = "A profile saved from the connect dialog.")
    private @Nullable String profile;

    @Option(
            names = "--redis",
            paramLabel = "URL",
            description = "redis[s]://[user:password@]host:port[,host:port...][/db][?options]")
    private @Nullable String redis;

    @Option(
            names = "--mysql",
            paramLabel = "URL",
            description = "mysql://user[:password]@host:port[,replica:port...][/db][?options]")
    private @Nullable String mysql;

    @Option(names = "--slow-log", paramLabel = "FILE", description = "The MySQL slow log to follow.")
    private @Nullable Path slowLog;

    @Option(names = "--no-sampling", description = "Never use MONITOR. Verdicts then name no keys.")
    private boolean noSampling;

    boolean given() {
        return profile != null || hasAddresses();
    }

    boolean saved() {
        return profile != null;
    }

    Profile resolve(Terminal terminal) {
        Profile chosen;
        if (profile != null && !hasAddresses()) {
            chosen = terminal.profiles().load(profile);
        } else if (profile == null && redis != null) {
            Address database = mysql == null ? null : Address.parse(Server.MYSQL, mysql);
            chosen = Profile.of(new Target(Address.parse(Server.REDIS, redis), database, slowLog));
        } else {
            throw new CommandLine.ParameterException(
                    Objects.requireNonNull(command).commandLine(),
                    terminal.messages().get("target.needed"));
        }
        Profile sampled = chosen.withKeySampling(chosen.keySampling() && !noSampling);
        return new EnvironmentPasswords(terminal.environment()).fill(sampled);
    }

    private boolean hasAddresses() {
        return redis != null || mysql != null || slowLog != null;
    }
}
