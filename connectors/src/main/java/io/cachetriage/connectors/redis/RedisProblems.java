package io.cachetriage.connectors.redis;

import io.cachetriage.connectors.probe.NetworkProblems;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.target.Address;

/** Names what went wrong with Redis from its error replies. */
public final class RedisProblems {
    private RedisProblems() {}

    public static Problem of(Throwable error, Address address) {
        for (Throwable cause : NetworkProblems.chain(error)) {
            String message = String.valueOf(cause.getMessage());
            if (message.startsWith("NOAUTH")) {
                return Problem.PASSWORD_NEEDED;
            }
            if (message.startsWith("WRONGPASS")
                    || message.startsWith("ERR invalid password")
                    || message.contains("AUTH")) {
                return address.password() == null ? Problem.PASSWORD_NEEDED : Problem.LOGIN_REFUSED;
            }
            if (message.startsWith("NOPERM")
                    || message.startsWith("DENIED")
                    || message.startsWith("ERR unknown command")) {
                return Problem.DENIED;
            }
            if (message.startsWith("ERR max number of clients")) {
                return Problem.TOO_MANY_CONNECTIONS;
            }
            if (message.startsWith("BUSY")) {
                return Problem.SCRIPT_BUSY;
            }
            if (message.startsWith("LOADING")) {
                return Problem.STARTING;
            }
            if (message.startsWith("Invalid first byte")
                    || cause.getClass().getSimpleName().contains("Protocol")) {
                return Problem.WRONG_PROTOCOL;
            }
        }
        return NetworkProblems.of(error);
    }
}
