package io.cachetriage.drills.servers;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** Passes loopback connections on to a server, so that one party can be cut off while the others carry on. */
public final class TcpRelay implements AutoCloseable {
    private static final int MAX_SOCKETS = 512;
    private static final int CHUNK_BYTES = 128 << 10;

    private final ServerSocket listener;
    private final int serverPort;
    private final Set<Socket> sockets = new HashSet<>();
    private boolean cut;
    private volatile Duration delay = Duration.ZERO;

    private TcpRelay(ServerSocket listener, int serverPort) {
        this.listener = listener;
        this.serverPort = serverPort;
    }

    /** Listens on a free loopback port and relays to the given one. */
    public static TcpRelay to(int serverPort) {
        try {
            TcpRelay relay = new TcpRelay(new ServerSocket(0, 50, InetAddress.getLoopbackAddress()), serverPort);
            inBackground(relay::acceptUntilClosed);
            return relay;
        } catch (IOException e) {
            throw new DrillException("No free loopback port", e);
        }
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Drops every connection, and each new one at once. The port stays reserved. */
    public synchronized void cut() {
        cut = true;
        sockets.forEach(TcpRelay::closeQuietly);
        sockets.clear();
    }

    /** Holds what it has read for this long before passing it on, as a distant link would. */
    public void delayEachWay(Duration time) {
        delay = time;
    }

    public synchronized void restore() {
        cut = false;
    }

    @Override
    public void close() {
        closeQuietly(listener);
        cut();
    }

    private void acceptUntilClosed() {
        try {
            while (true) {
                link(listener.accept());
            }
        } catch (IOException closed) {
            close();
        }
    }

    private synchronized void link(Socket client) {
        if (cut || sockets.size() >= MAX_SOCKETS) {
            closeQuietly(client);
            return;
        }
        try {
            Socket server = new Socket(listener.getInetAddress(), serverPort);
            sockets.add(client);
            sockets.add(server);
            inBackground(() -> copy(client, server));
            inBackground(() -> copy(server, client));
        } catch (IOException serverDown) {
            closeQuietly(client);
        }
    }

    private void copy(Socket from, Socket to) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            InputStream input = from.getInputStream();
            byte[] chunk = new byte[CHUNK_BYTES];
            for (int length = input.read(chunk); length >= 0; length = input.read(chunk)) {
                LockSupport.parkNanos(delay.toNanos());
                to.getOutputStream().write(chunk, 0, length);
            }
        } catch (IOException ended) {
            // Either side going away ends the link, as it would a direct connection.
        } finally {
            forget(from);
        }
    }

    private synchronized void forget(Socket socket) {
        sockets.remove(socket);
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "tcp-relay");
        thread.setDaemon(true);
        thread.start();
    }

    private static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException alreadyBroken) {
            // It is unusable either way, which is all that was wanted.
        }
    }
}
