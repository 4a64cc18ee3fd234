package io.cachetriage.views.chart;

import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.diagnosis.incident.BlindSpot;
import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.core.target.AlertSettings;
import io.cachetriage.themes.Tone;
import io.cachetriage.views.common.Texts;
import java.util.List;
import java.util.stream.Stream;

/** The charts that screens choose from. */
public final class Charts {
    private final Texts texts;

    public Charts(Texts texts) {
        this.texts = texts;
    }

    public ChartSpec hitRate(AlertSettings alerts) {
        Lane lane = Lane.of(Trace.line(Signal.HIT_RATE, Tone.ACCENT));
        if (alerts.hitRateBelow() > 0) {
            lane = lane.with(new Lane.Guide(texts.get("chart.alert-line"), alerts.hitRateBelow()));
        }
        return new ChartSpec(
                texts.wording().name(Signal.HIT_RATE),
                texts.get("chart.hit-rate.about"),
                List.of(lane),
                texts.get("chart.hit-rate.empty"));
    }

    /** Each part in the colour of the incident that it stands for. Without the database, the parts are cache misses. */
    public ChartSpec ledger(Snapshot snapshot) {
        Lane lane = Lane.stacked(
                new Trace(Signal.LEDGER_NORMAL, Tone.NEUTRAL, 0.5),
                new Trace(Signal.LEDGER_ABSENT, Tone.PENETRATION, 0.9),
                new Trace(Signal.LEDGER_DUPLICATE, Tone.BREAKDOWN, 0.9),
                new Trace(Signal.LEDGER_REFILL, Tone.AVALANCHE, 0.9),
                new Trace(Signal.LEDGER_BYPASS, Tone.AVALANCHE, 0.45),
                new Trace(Signal.LEDGER_LEFT_OVER, Tone.UNEXPLAINED, 0.9));
        boolean blind = snapshot.blindSpots().contains(BlindSpot.DATABASE);
        return new ChartSpec(
                texts.wording().name(blind ? Signal.CACHE_MISSES : Signal.DB_READS),
                texts.get(blind ? "chart.ledger.about-misses" : "chart.ledger.about"),
                List.of(lane),
                texts.get("chart.not-seen"));
    }

    public ChartSpec concentration() {
        Lane lane = Lane.of(
                Trace.line(Signal.TOP_KEY_SHARE, Tone.ACCENT), Trace.line(Signal.MISS_CONCENTRATION, Tone.NEUTRAL));
        return new ChartSpec(
                texts.get("chart.concentration"),
                texts.get("chart.concentration.about"),
                List.of(lane),
                texts.get("chart.concentration.empty"));
    }

    public ChartSpec database() {
        List<Lane> lanes = Stream.of(Signal.DB_THREADS, Signal.DB_SLOW_QUERIES, Signal.DB_LATENCY)
                .map(signal -> Lane.of(Trace.area(signal, Tone.ACCENT)))
                .toList();
        return new ChartSpec(
                texts.get("chart.database"),
                texts.get("chart.database.about"),
                lanes,
                texts.get("chart.database.empty"));
    }
}
