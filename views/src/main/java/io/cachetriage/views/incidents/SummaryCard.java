package io.cachetriage.views.incidents;

import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.text.IncidentText;
import io.cachetriage.views.common.Emblem;
import io.cachetriage.views.common.Figure;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.PlainText;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** An incident's name, verdict, cost and culprits. */
final class SummaryCard {
    private final Texts texts;
    private final Emblem emblem = new Emblem(Sign.INFO);
    private final Label headline = Nodes.withId(Nodes.label("", "headline", "toned"), "incident-headline");
    private final Label confidence = Nodes.unshrinkable(Nodes.label("", "badge"));
    private final Label definition = Nodes.paragraph("", "muted");
    private final Label verdict = Nodes.withId(Nodes.paragraph(""), "incident-verdict");
    private final FlowPane facts = Nodes.withId(Nodes.styled(new FlowPane(), "facts"), "incident-facts");
    private final List<Figure> figures = new ArrayList<>();
    private final GridPane culprits = Nodes.withId(Nodes.styled(new GridPane(), "culprits"), "incident-culprits");
    private final Optional<Button> accept;
    private final VBox node;
    private List<IncidentViewModel.Fact> shownCulprits = List.of();
    private Supplier<String> asText = () -> "";

    /** @param onAccept null in a replay */
    SummaryCard(Texts texts, @Nullable Runnable onAccept) {
        this.texts = texts;
        Button copy = Nodes.button(
                "incident-copy", texts.get("incident.copy"), Feather.COPY, () -> PlainText.copy(asText.get()));
        VBox names = Layouts.growing(new VBox(Layouts.row(headline, confidence), definition));
        accept = Optional.ofNullable(onAccept)
                .map(action -> Nodes.button("incident-accept", texts.get("accept.open"), Feather.CHECK, action));
        HBox header = Layouts.row(emblem, names, copy);
        accept.ifPresent(button -> header.getChildren().add(2, button));
        node = Layouts.paddedCard(header, verdict, facts, culprits);
    }

    Node node() {
        return node;
    }

    void show(IncidentViewModel model) {
        Incident incident = model.incident();
        IncidentText text = texts.wording().incidents();
        asText = model::asText;
        emblem.show(Sign.of(incident.kind()));
        headline.setText(text.headline(incident));
        confidence.setText(text.name(incident.confidence()));
        definition.setText(text.definition(incident.kind()));
        verdict.setText(PlainText.oneLine(model.verdict()));
        accept.ifPresent(button -> Nodes.present(button, incident.open()));
        showFacts(model.facts());
        showCulprits(model.culprits());
    }

    private void showFacts(List<IncidentViewModel.Fact> all) {
        for (int i = 0; i < all.size(); i++) {
            if (i == figures.size()) {
                figures.add(new Figure());
                facts.getChildren().add(figures.get(i));
            }
            figures.get(i).show(all.get(i).name(), all.get(i).value());
        }
        for (int i = 0; i < figures.size(); i++) {
            Nodes.present(figures.get(i), i < all.size());
        }
    }

    private void showCulprits(List<IncidentViewModel.Fact> known) {
        Nodes.present(culprits, !known.isEmpty());
        if (known.equals(shownCulprits)) {
            return;
        }
        shownCulprits = known;
        culprits.getChildren().clear();
        for (int row = 0; row < known.size(); row++) {
            Label name = Nodes.unshrinkable(Nodes.label(known.get(row).name(), "caption"));
            Label value = Nodes.withFullTextTip(
                    Nodes.label(PlainText.oneLine(known.get(row).value()), "code"));
            culprits.addRow(row, name, value);
        }
    }
}
