package io.cachetriage.app.cli;

import io.cachetriage.core.target.Address;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.target.Target;
import java.util.Map;

/** Passwords from the environment, which keeps them out of the process list. One in the address wins. */
record EnvironmentPasswords(Map<String, String> environment) {
    Profile fill(Profile profile) {
        Target target = profile.target();
        Address mysql = target.mysql();
        Target filled = new Target(fill(target.redis()), mysql == null ? null : fill(mysql), target.slowLog());
        return profile.withTarget(filled);
    }

    private Address fill(Address address) {
        String password =
                environment.getOrDefault("CACHETRIAGE_" + address.server().name() + "_PASSWORD", "");
        return address.password() != null || password.isEmpty() ? address : address.withPassword(password);
    }
}
