package io.cachetriage.views.chart;

import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.themes.Tone;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.Texts;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** An incident as a shaded span of a chart. */
public record Band(TimeSpan span, Tone tone, String name) {
    /** The parts of the incidents that lie within the span, oldest first. */
    public static List<Band> within(TimeSpan span, List<Incident> incidents, Texts texts) {
        return incidents.stream()
                .filter(incident -> !incident.startedAt().isAfter(span.to())
                        && !incident.lastActiveAt().isBefore(span.from()))
                .sorted(Comparator.comparing(Incident::startedAt))
                .map(incident -> new Band(
                        new TimeSpan(
                                Collections.max(List.of(incident.startedAt(), span.from())),
                                Collections.min(List.of(incident.lastActiveAt(), span.to()))),
                        Sign.of(incident.kind()).tone(),
                        MarkLine.shortened(texts.wording().incidents().nameAmong(incident, incidents))))
                .toList();
    }
}
