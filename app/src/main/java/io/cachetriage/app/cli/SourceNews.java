package io.cachetriage.app.cli;

import io.cachetriage.core.observation.Source;
import io.cachetriage.core.observation.SourceStatus;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Picks out the sources whose state has changed. */
final class SourceNews {
    private final Map<Source, SourceStatus> known = new EnumMap<>(Source.class);

    /** A source that works from the start is no news. */
    List<SourceStatus> changes(List<SourceStatus> statuses) {
        List<SourceStatus> changed = new ArrayList<>();
        for (SourceStatus status : statuses) {
            SourceStatus before = known.put(status.source(), status);
            if (before == null ? !status.works() : !before.equals(status)) {
                changed.add(status);
            }
        }
        return changed;
    }
}
