package io.cachetriage.views.overview;

import atlantafx.base.theme.Styles;
import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.survey.Gap;
import io.cachetriage.core.survey.KeyFinding;
import io.cachetriage.core.survey.KeyReport;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.Texts;
import io.cachetriage.views.fixes.FixDesk;
import io.cachetriage.views.keys.Countdown;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import org.jspecify.annotations.Nullable;

/** Counts down to the next expiry cliff, one click from spreading it. */
final class CliffTile {
    private final Texts texts;
    private final @Nullable FixDesk desk;
    private final Button spread;
    private final TileFrame frame;

    CliffTile(Texts texts, @Nullable FixDesk desk) {
        this.texts = texts;
        this.desk = desk;
        spread = Nodes.styled(Nodes.button("spread-cliff", texts.get("keys.spread"), () -> {}), Styles.ACCENT);
        frame = new TileFrame("tile-cliff", texts.get("cliff.title"), spread);
    }

    Node node() {
        return frame.tile();
    }

    void render(Snapshot snapshot) {
        KeyReport report = snapshot.keyspace();
        Optional<KeyFinding> cliff = Optional.ofNullable(report).flatMap(known -> known.nextCliff(snapshot.at()));
        FixRequest fix = cliff.map(KeyFinding::fix).orElse(null);
        Nodes.present(spread, fix != null && desk != null && desk.available());
        if (fix != null && desk != null) {
            spread.setOnAction(event -> desk.preview(fix));
        }
        frame.show(cliff.map(next -> countdown(next, snapshot.at())).orElseGet(() -> withoutCliff(report)));
    }

    /** Only a present survey of every node can say that there is none. */
    private TileModel.Reading withoutCliff(@Nullable KeyReport report) {
        return report == null
                        || report.limits().survey() != null
                        || report.limits().gaps().contains(Gap.NODES_MISSING)
                        || report.limits().gaps().contains(Gap.FEW_TTLS)
                ? new TileModel.Reading(texts.get("figure.none"), texts.get("cliff.unknown.note"), Sign.UNSEEN, true)
                : new TileModel.Reading(texts.get("cliff.none"), texts.get("cliff.none.note"), null, false);
    }

    private TileModel.Reading countdown(KeyFinding cliff, Instant now) {
        return new TileModel.Reading(
                Countdown.of(now, Objects.requireNonNull(cliff.at())),
                texts.get("cliff.note", texts.figures().number((double) cliff.count()), cliff.prefix()),
                Sign.AVALANCHE,
                false);
    }
}
