package io.cachetriage.connectors.storage.profile;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.cachetriage.core.target.AlertSettings;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.target.Target;
import io.cachetriage.core.text.Spellings;
import org.jspecify.annotations.Nullable;

/**
 * Format 1 as it is written.
 *
 * @param name left out where the file's name says it, so that a copy of the file is a profile of its own
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record StoredProfile(
        int version,
        @Nullable String name,
        String redis,
        @Nullable String mysql,
        @Nullable String slowLog,
        boolean keySampling,
        Alerts alerts) {
    static final int VERSION = 1;

    record Alerts(String hitRateBelow, String memoryAbove, String connectionsAbove, String hold) {}

    static StoredProfile of(Profile profile, @Nullable String name) {
        Target target = profile.target();
        AlertSettings alerts = profile.alerts();
        return new StoredProfile(
                VERSION,
                name,
                target.redis().toString(),
                target.mysql() == null ? null : target.mysql().toString(),
                target.slowLog() == null
                        ? null
                        : target.slowLog().toAbsolutePath().toString(),
                profile.keySampling(),
                new Alerts(
                        Spellings.writeShare(alerts.hitRateBelow()),
                        Spellings.writeShare(alerts.memoryAbove()),
                        Spellings.writeShare(alerts.connectionsAbove()),
                        Spellings.writeDuration(alerts.hold())));
    }
}
