package io.cachetriage.connectors.storage.recording;

import io.cachetriage.core.diagnosis.Recalled;
import io.cachetriage.core.diagnosis.baseline.SavedBaseline;
import io.cachetriage.core.run.Heading;
import io.cachetriage.core.target.AlertSettings;
import io.cachetriage.core.target.Sensitivity;
import io.cachetriage.core.text.Slug;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One line of a recording, as it is read. Exactly one of its fields is set, and names its type.
 *
 * @param observation a second in version 1
 */
record Entry(
        @Nullable Header header,
        @Nullable Settings settings,
        @Nullable LeadIn leadIn,
        @Nullable JsonNode survey,
        @Nullable String part,
        @Nullable StoredSecond second,
        @Nullable StoredSummary summary,
        @Nullable Boolean end,
        @Nullable StoredObservation observation) {
    /** The first line. */
    record Header(String format, int version, String name) {
        static final String FORMAT = "cachetriage-recording";
        static final int VERSION = 3;
    }

    /**
     * @param zone null in version 1
     * @param sensitivity null before version 3
     */
    record Settings(
            double hitRateBelow,
            double memoryAbove,
            double connectionsAbove,
            long holdMillis,
            @Nullable String zone,
            @Nullable String sensitivity,
            @Nullable SavedBaseline baseline) {
        static Settings of(Heading heading) {
            AlertSettings alerts = heading.alerts();
            return new Settings(
                    alerts.hitRateBelow(),
                    alerts.memoryAbove(),
                    alerts.connectionsAbove(),
                    alerts.hold().toMillis(),
                    heading.zone().getId(),
                    Slug.of(heading.sensitivity()),
                    heading.baseline());
        }

        Heading restore(String profile) {
            return new Heading(
                    profile,
                    new AlertSettings(hitRateBelow, memoryAbove, connectionsAbove, Duration.ofMillis(holdMillis)),
                    zone == null ? ZoneOffset.UTC : ZoneId.of(zone),
                    sensitivity == null ? Sensitivity.NORMAL : Slug.parse(Sensitivity.class, sensitivity),
                    baseline);
        }
    }

    record LeadIn(boolean calm, StoredObservation observation) {
        static LeadIn of(Recalled recalled) {
            return new LeadIn(recalled.calm(), StoredObservation.of(recalled.observation()));
        }

        Recalled restore() {
            return new Recalled(observation.restore(), calm);
        }
    }
}
