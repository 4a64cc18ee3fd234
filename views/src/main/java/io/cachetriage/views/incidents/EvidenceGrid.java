package io.cachetriage.views.incidents;

import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.diagnosis.incident.Evidence;
import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.core.watch.History;
import io.cachetriage.views.chart.Band;
import io.cachetriage.views.chart.MarkLine;
import io.cachetriage.views.chart.TimeSpan;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.ViewContext;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javafx.application.Platform;
import javafx.scene.layout.VBox;

/** An incident's evidence, in as many columns as fit. */
final class EvidenceGrid extends VBox {
    private static final double LEAST_CARD_WIDTH_EM = 23;

    private final ViewContext context;
    private final History history;
    private final Map<Signal, EvidenceCard> cards = new EnumMap<>(Signal.class);
    private List<EvidenceCard> shown = List.of();
    private int shownColumns;

    EvidenceGrid(ViewContext context, History history) {
        this.context = context;
        this.history = history;
        setId("incident-evidence");
        widthProperty().addListener((property, old, width) -> Platform.runLater(() -> arrange(shown)));
    }

    void show(IncidentViewModel model, Snapshot snapshot) {
        TimeSpan span = model.surroundings(snapshot.at());
        List<Band> bands = Band.within(span, List.of(model.incident()), context.texts());
        List<MarkLine> fixes = MarkLine.within(span, snapshot.marks(), context.texts());
        List<EvidenceCard> wanted = new ArrayList<>();
        for (Evidence evidence : model.incident().evidence()) {
            EvidenceCard card =
                    cards.computeIfAbsent(evidence.signal(), signal -> new EvidenceCard(signal, context, history));
            card.show(evidence, snapshot.vitals(), span, bands, fixes);
            wanted.add(card);
        }
        arrange(wanted);
    }

    private void arrange(List<EvidenceCard> wanted) {
        double cardWidth = LEAST_CARD_WIDTH_EM * context.appearance().chartFontSize();
        int columns = columns(wanted.size(), (int) (getWidth() / cardWidth));
        if (!wanted.equals(shown) || columns != shownColumns) {
            shown = wanted;
            shownColumns = columns;
            getChildren()
                    .setAll(Layouts.grid(columns, wanted.stream().distinct().toList()));
        }
    }

    /** The fewest that need no extra row, so that the rows come out even. */
    private static int columns(int cards, int mostThatFit) {
        double rows = Math.ceil(cards / (double) Math.max(1, mostThatFit));
        return cards == 0 ? 1 : (int) Math.ceil(cards / rows);
    }
}
