package io.cachetriage.views.fixes;

import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.RunMistake;
import io.cachetriage.core.fix.Offer;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.text.FixText;
import io.cachetriage.core.text.Slug;
import io.cachetriage.views.common.LatestErrand;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Note;
import io.cachetriage.views.common.NoteList;
import io.cachetriage.views.common.PlainText;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.Texts;
import io.cachetriage.views.common.ViewContext;
import io.cachetriage.views.preview.DefencePane;
import io.cachetriage.views.preview.FixChoice;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The fixes that fit an incident, filled in, and why the others will not help. */
public final class OffersPane extends VBox {
    private final Texts texts;
    private final FixText words;
    private final FixDesk desk;
    private final LatestErrand sizing;
    private List<Offer> shown = List.of();
    private String shownId = "";

    public OffersPane(ViewContext context, FixDesk desk) {
        this.desk = desk;
        texts = context.texts();
        words = texts.wording().fixes();
        sizing = new LatestErrand(context.errands());
        if (!desk.available()) {
            getChildren().add(Nodes.paragraph(texts.explain(new Failure(RunMistake.IN_REPLAY)), "muted"));
        }
        setId("incident-offers");
        getStyleClass().add("stack");
    }

    public void show(Incident incident) {
        if (!desk.available()) {
            return;
        }
        List<Offer> offers = desk.fixes().offers(incident);
        // Not under the mouse: a click must reach the offer that was read.
        if (incident.id().equals(shownId) && (offers.equals(shown) || isPressed())) {
            return;
        }
        shown = offers;
        shownId = incident.id();
        sizing.cancel();
        List<Node> cards = offers.stream().filter(Offer::helps).map(this::card).toList();
        getChildren().clear();
        if (!cards.isEmpty()) {
            Nodes.styled(cards.get(0), "urgent");
            getChildren().add(Layouts.grid(Math.min(2, cards.size()), cards));
        }
        getChildren().add(ruledOut(incident));
    }

    private Node card(Offer offer) {
        FixRequest request = Objects.requireNonNull(offer.request());
        String title = PlainText.oneLine(words.title(request));
        Button preview = Nodes.button(
                "offer-" + Slug.of(offer.kind()), texts.get("offers.preview"), () -> desk.preview(request));
        preview.setAccessibleText(texts.get("offers.preview-of", title));
        if (offer.equals(shown.get(0))) {
            Nodes.styled(preview, "toned");
        }
        VBox about = Layouts.growing(new VBox(
                Nodes.withFullTextTip(Nodes.label(title, "heading")), Nodes.paragraph(words.why(offer), "caption")));
        about.setPrefWidth(0);
        about.setAlignment(Pos.CENTER_LEFT);
        return Nodes.styled(
                Layouts.row(Nodes.styled(new FontIcon(FixChoice.icon(offer.kind())), "sign"), about, preview),
                "card",
                "offer");
    }

    private Node ruledOut(Incident incident) {
        Map<Offer.Fit, List<Offer>> byReason = shown.stream()
                .filter(offer -> !offer.helps())
                .collect(Collectors.groupingBy(Offer::fit, LinkedHashMap::new, Collectors.toList()));
        NoteList notes = Nodes.withId(NoteList.wrapping(), "offers-ruled-out");
        notes.show(byReason.values().stream().map(this::note).toList());
        VBox card = Layouts.paddedCard(Nodes.label(texts.get("offers.ruled-out"), "caption"), notes);
        if (byReason.containsKey(Offer.Fit.NEEDS_RECIPE)) {
            card.getChildren()
                    .add(Nodes.button(
                            "offers-recipes",
                            texts.get("recipes.open"),
                            Feather.BOOK_OPEN,
                            () -> desk.editRecipes(() -> {})));
        }
        if (byReason.containsKey(Offer.Fit.IDS_DO_NOT_REPEAT)) {
            card.getChildren().add(defence(incident));
        }
        return card;
    }

    private Note note(List<Offer> alike) {
        String names = texts.wording()
                .messages()
                .list(alike.stream().map(offer -> words.name(offer.kind())).toList());
        return new Note(Sign.OFF, texts.get("fact.line", names, words.why(alike.get(0))));
    }

    /** On request, because sizing the filter asks the servers. */
    private Node defence(Incident incident) {
        VBox answer = new VBox();
        Runnable size = () -> sizing.fetch(
                () -> desk.fixes().defence(incident),
                defence -> answer.getChildren().setAll(new DefencePane(defence, texts)),
                error -> answer.getChildren().setAll(Nodes.paragraph(texts.explain(error))));
        return Layouts.stack(Nodes.button("offers-defence", texts.get("offers.defence"), Feather.SHIELD, size), answer);
    }
}
