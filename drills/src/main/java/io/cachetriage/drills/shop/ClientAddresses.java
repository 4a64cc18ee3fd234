package io.cachetriage.drills.shop;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Optional;

/** The loopback addresses from which the shop's application servers connect. */
final class ClientAddresses {
    static final int SERVERS = 4;

    private ClientAddresses() {}

    /** Empty where the platform has only 127.0.0.1, as macOS does. */
    static Optional<String> of(int server) {
        String address = "127.0.0." + (11 + server);
        try (Socket trial = new Socket()) {
            trial.bind(new InetSocketAddress(address, 0));
            return Optional.of(address);
        } catch (IOException unassigned) {
            return Optional.empty();
        }
    }
}
