package io.cachetriage.core.access;

import io.cachetriage.core.target.Profile;

/** Opens a profile's servers. */
public interface Servers {
    Access read(Profile profile);

    /** Only the guard calls this. */
    WriteAccess write(Profile profile);
}
