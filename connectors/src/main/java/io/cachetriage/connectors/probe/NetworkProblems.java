package io.cachetriage.connectors.probe;

import io.cachetriage.core.failure.Problem;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Names the network faults that look alike for every server. */
public final class NetworkProblems {
    private NetworkProblems() {}

    /** The exception and its causes, outermost first. */
    public static List<Throwable> chain(Throwable error) {
        return Stream.iterate(error, Objects::nonNull, Throwable::getCause)
                .limit(10)
                .toList();
    }

    public static Problem of(Throwable error) {
        for (Throwable cause : chain(error)) {
            if (cause instanceof UnknownHostException) {
                return Problem.UNKNOWN_HOST;
            }
            // Each library has a timeout class of its own, and Netty's extends ConnectException.
            if (cause instanceof NoRouteToHostException
                    || cause.getClass().getSimpleName().contains("Timeout")) {
                return Problem.TIMED_OUT;
            }
            if (cause instanceof ConnectException) {
                return Problem.REFUSED;
            }
        }
        return Problem.CONNECTION_LOST;
    }
}
