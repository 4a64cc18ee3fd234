package io.cachetriage.core.run;

import io.cachetriage.core.diagnosis.baseline.SavedBaseline;
import io.cachetriage.core.target.AlertSettings;
import io.cachetriage.core.target.Sensitivity;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What a recording says of its run before the first second.
 *
 * @param profile the profile's name
 * @param baseline what was known to be normal when the file began
 */
public record Heading(
        String profile,
        AlertSettings alerts,
        ZoneId zone,
        Sensitivity sensitivity,
        @Nullable SavedBaseline baseline) {
    /** At the normal sensitivity, with nothing learnt. */
    public Heading(String profile, AlertSettings alerts, ZoneId zone) {
        this(profile, alerts, zone, Sensitivity.NORMAL, null);
    }

    public Heading with(@Nullable SavedBaseline newBaseline) {
        return new Heading(profile, alerts, zone, sensitivity, newBaseline);
    }
}
