package io.cachetriage.views.drills;

import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.target.AlertSettings;
import io.cachetriage.views.chart.Charts;
import io.cachetriage.views.chart.TimeAxis;
import io.cachetriage.views.chart.TimeChart;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Screen;
import io.cachetriage.views.common.ViewContext;
import io.cachetriage.views.ports.DrillControl;
import io.cachetriage.views.ports.Session;
import java.util.Arrays;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The three faults, above the two charts that tell them apart. */
public final class DrillsScreen implements Screen {
    private final AlertSettings alerts;
    private final Charts charts;
    private final List<DrillCard> cards;
    private final TimeChart hitRate;
    private final TimeChart ledger;
    private final Node node;

    public DrillsScreen(ViewContext context, Session session, TimeAxis axis, DrillControl drills) {
        alerts = session.profile().alerts();
        charts = new Charts(context.texts());
        cards = Arrays.stream(Kind.values())
                .filter(Kind::isCacheIncident)
                .map(kind -> new DrillCard(kind, drills, context))
                .toList();
        hitRate = new TimeChart("drills-chart-hit-rate", context, session.history(), axis);
        ledger = new TimeChart("drills-chart-ledger", context, session.history(), axis);
        VBox page = Layouts.stack(
                Nodes.paragraph(context.texts().get("drills.about"), "muted"),
                Layouts.grid(cards.size(), cards),
                Layouts.growing(hitRate),
                Layouts.growing(ledger));
        node = Nodes.withId(Layouts.scrolling(page), "drills");
    }

    @Override
    public Node node() {
        return node;
    }

    @Override
    public void render(Snapshot snapshot) {
        cards.forEach(DrillCard::render);
        hitRate.render(charts.hitRate(alerts), snapshot.incidents());
        ledger.render(charts.ledger(snapshot), snapshot.incidents());
    }
}
