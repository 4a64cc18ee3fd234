package io.cachetriage.core.text;

import io.cachetriage.core.diagnosis.metrics.Unit;
import io.cachetriage.core.load.UserLoad;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;

/** Sentences about what a load tool's users saw. */
public final class LoadText {
    private final Messages messages;
    private final Figures figures;

    public LoadText(Wording wording) {
        messages = wording.messages();
        figures = wording.figures();
    }

    /** Its totals, or that it lies outside the run. */
    public String summary(UserLoad load, ZoneId zone) {
        DateTimeFormatter time =
                DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss").withZone(zone);
        return load.overlaps()
                ? messages.get(
                        "load.summary",
                        load.requests(),
                        figures.of(Unit.PER_SECOND, load.throughput()),
                        figures.of(Unit.SECONDS, load.p95()),
                        load.errors())
                : messages.get("load.elsewhere", time.format(load.first()), time.format(load.last()));
    }

    /** What was left out or coarsened. */
    public List<String> notes(UserLoad load) {
        List<String> notes = new ArrayList<>();
        UserLoad.Omitted omitted = load.omitted();
        if (omitted.damaged() > 0) {
            notes.add(messages.get("load.damaged", omitted.damaged()));
        }
        if (omitted.transactions() + omitted.subResults() > 0) {
            notes.add(messages.get("load.not-requests", omitted.transactions(), omitted.subResults()));
        }
        if (load.step().toSeconds() > 1) {
            notes.add(messages.get("load.coarse", figures.duration(load.step())));
        }
        return notes;
    }
}
