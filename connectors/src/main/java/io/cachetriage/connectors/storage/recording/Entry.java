package io.cachetriage.connectors.storage.recording;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.cachetriage.connectors.export.IncidentJson;
import io.cachetriage.core.target.AlertSettings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One line of a recording. Exactly one of its fields is set, and names its type. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Entry(
        @Nullable Header header,
        @Nullable Settings settings,
        @Nullable StoredObservation observation,
        @Nullable IncidentJson incident) {

    /** The first line. */
    record Header(String format, int version, String name) {
        static final String FORMAT = "cachetriage-recording";
        static final int VERSION = 1;
    }

    record Settings(double hitRateBelow, double memoryAbove, double connectionsAbove, long holdMillis) {
        static Settings of(AlertSettings alerts) {
            return new Settings(
                    alerts.hitRateBelow(),
                    alerts.memoryAbove(),
                    alerts.connectionsAbove(),
                    alerts.hold().toMillis());
        }

        AlertSettings restore() {
            return new AlertSettings(hitRateBelow, memoryAbove, connectionsAbove, Duration.ofMillis(holdMillis));
        }
    }
}
