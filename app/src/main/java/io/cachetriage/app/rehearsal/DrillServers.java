package io.cachetriage.app.rehearsal;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.target.Address;
import io.cachetriage.core.target.Server;
import io.cachetriage.core.target.Target;
import io.cachetriage.drills.servers.MissingProgramException;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Translates between the drills module and core, which do not know each other. */
public final class DrillServers {
    private DrillServers() {}

    public static <T> T start(Supplier<T> servers) {
        try {
            return servers.get();
        } catch (MissingProgramException missing) {
            throw new Failure(Problem.PROGRAM_MISSING, missing.program(), missing.debianPackage());
        }
    }

    public static Target target(String redisUri, String mysqlUri, Path slowLog) {
        return new Target(Address.parse(Server.REDIS, redisUri), Address.parse(Server.MYSQL, mysqlUri), slowLog);
    }
}
