package io.cachetriage.connectors.ssh;

import io.cachetriage.connectors.net.Route;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.login.Prompts;
import io.cachetriage.core.login.Question;
import io.cachetriage.core.target.Endpoint;
import io.cachetriage.core.target.SshAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.sshd.client.session.ClientSession;
import org.jspecify.annotations.Nullable;

/** The way to one SSH host, through its jump hosts. It is made again when it breaks, unless a login was refused. */
final class SshLink implements Route {
    private static final Duration BETWEEN_TRIES = Duration.ofSeconds(3);

    private final SshAddress address;
    private final @Nullable SshLink via;
    private final Map<String, String> environment;
    private final Prompts prompts;
    private final List<Hop> hops = new CopyOnWriteArrayList<>();
    private final Map<Question, String> remembered = new ConcurrentHashMap<>();
    private long nextTryNanos = System.nanoTime();
    /** Repeated failed logins get an address banned, and a person who has cancelled is not asked again. */
    private boolean refused;

    private volatile boolean closed;

    SshLink(SshAddress address, @Nullable SshLink via, Map<String, String> environment, Prompts prompts) {
        this.address = address;
        this.via = via;
        this.environment = environment;
        this.prompts = prompts;
    }

    /** Tries at once, and names the cause of a failure. */
    synchronized void open() {
        if (isOpen()) {
            return;
        }
        disconnect();
        try {
            connect();
            refused = false;
        } catch (Failure failure) {
            disconnect();
            refused = failure.problem() != Problem.SSH_UNREACHABLE && failure.problem() != Problem.TUNNEL_DOWN;
            if (refused) {
                remembered.clear();
            }
            nextTryNanos = System.nanoTime() + BETWEEN_TRIES.toNanos();
            throw failure;
        }
    }

    @Override
    public synchronized InetSocketAddress to(Endpoint server) {
        return last().to(server);
    }

    synchronized ClientSession session() {
        return last().session();
    }

    /** Does not wait for a login that is under way. */
    void close() {
        closed = true;
        disconnect();
    }

    /** Whatever is wrong with the tunnel, it must not pass for a fault of the server behind it. */
    private Hop last() {
        try {
            if (!refused && System.nanoTime() - nextTryNanos >= 0) {
                open();
            }
        } catch (Failure told) {
            // Connecting again by hand names the cause.
        }
        return hops.stream()
                .reduce((first, second) -> second)
                .filter(hop -> isOpen())
                .orElseThrow(() -> new Failure(Problem.TUNNEL_DOWN));
    }

    private boolean isOpen() {
        return !hops.isEmpty() && hops.stream().allMatch(Hop::isOpen);
    }

    private void connect() {
        if (closed) {
            throw new Failure(Problem.TUNNEL_DOWN);
        }
        SshConfig config = new SshConfig(environment);
        List<SshConfig.Host> way = config.wayTo(address);
        Route route = via == null || way.size() > 1 ? Route.DIRECT : via;
        for (SshConfig.Host host : way) {
            // The variable is for the host that was named, not for those on the way to it.
            String password =
                    hops.size() == way.size() - 1 && via == null ? environment.get("CACHETRIAGE_SSH_PASSWORD") : null;
            Answers answers = new Answers(
                    host.toString(), password, environment.get("CACHETRIAGE_SSH_PASSPHRASE"), remembered, prompts);
            Hop hop = new Hop(
                    host,
                    new KnownHosts(config.knownHosts(), host.endpoint()),
                    answers,
                    environment.get("SSH_AUTH_SOCK"));
            hops.add(hop);
            hop.connect(route);
            route = hop;
        }
    }

    private void disconnect() {
        hops.forEach(Hop::close);
        hops.clear();
    }
}
