package io.cachetriage.views.incidents;

import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.NoteList;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.Texts;
import io.cachetriage.views.common.ViewContext;
import io.cachetriage.views.fixes.FixDesk;
import io.cachetriage.views.fixes.OffersPane;
import io.cachetriage.views.ports.Session;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;

/** Everything about one incident, on one scrolling page. */
final class IncidentDetail {
    private final Texts texts;
    private final SummaryCard summary;
    private final EvidenceGrid evidence;
    private final NoteList reasons = Nodes.withId(NoteList.wrapping(), "incident-reasons");
    private final Label whatToDo;
    private final OffersPane offers;
    private final RunbookPane runbook;
    private final VBox page;
    private final ScrollPane scroll;

    IncidentDetail(ViewContext context, Session session, FixDesk desk) {
        texts = context.texts();
        summary = new SummaryCard(
                texts, session.replay() ? null : () -> new AcceptSheet(context, session, desk.sheets()).open());
        evidence = new EvidenceGrid(context, session.history());
        whatToDo = Nodes.label(texts.get("verdict.what-to-do"), "section");
        offers = new OffersPane(context, desk);
        runbook = new RunbookPane(texts);
        page = Layouts.stack(
                summary.node(),
                Nodes.label(texts.get("verdict.evidence"), "section"),
                evidence,
                Layouts.paddedCard(reasons),
                whatToDo,
                offers,
                runbook);
        scroll = Nodes.withId(Layouts.scrolling(Nodes.styled(page, "incident-page")), "incident-detail");
        scroll.setFitToHeight(false);
        scroll.setFocusTraversable(true);
        scroll.setAccessibleText(context.texts().get("verdict.evidence"));
    }

    Node node() {
        return scroll;
    }

    void show(Incident incident, Snapshot snapshot) {
        IncidentViewModel model = new IncidentViewModel(incident, texts);
        Nodes.tone(page, Sign.of(incident.kind()).tone());
        summary.show(model);
        evidence.show(model, snapshot);
        reasons.show(model.reasons());
        offers.show(incident);
        runbook.show(texts.wording().runbook(incident));
    }

    void scrollToTop() {
        scroll.setVvalue(scroll.getVmin());
    }

    void scrollToRunbook() {
        // The position only holds once the page has its height.
        scroll.getScene().getRoot().applyCss();
        scroll.getScene().getRoot().layout();
        double hidden = page.getHeight() - scroll.getViewportBounds().getHeight();
        scroll.setVvalue(Math.min(1, whatToDo.getLayoutY() / Math.max(1, hidden)));
    }
}
