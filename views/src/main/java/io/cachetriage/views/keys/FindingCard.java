package io.cachetriage.views.keys;

import atlantafx.base.theme.Styles;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.survey.KeyFinding;
import io.cachetriage.core.text.FindingText;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.PlainText;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.SignIcon;
import io.cachetriage.views.common.Texts;
import io.cachetriage.views.fixes.FixDesk;
import java.time.Instant;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** One finding's reason and mend, with the fix that goes with it. */
final class FindingCard extends VBox {
    private final Texts texts;
    private final FindingText words;
    private final FixDesk desk;
    private final SignIcon icon = new SignIcon(Sign.GOOD);
    private final Label title = Nodes.withFullTextTip(Nodes.label("", "heading"));
    private final Label reason = Nodes.paragraph("");
    private final Label mend = Nodes.paragraph("", "muted");
    private final Label examples = Nodes.withFullTextTip(Nodes.label("", "caption"));
    private final Button fix = Nodes.styled(Nodes.button("finding-fix", "", Feather.TOOL, () -> {}), Styles.ACCENT);

    FindingCard(Texts texts, FixDesk desk) {
        this.texts = texts;
        this.desk = desk;
        words = new FindingText(texts.wording());
        setId("finding");
        getStyleClass().addAll("card", "finding");
        getChildren().addAll(Layouts.row(icon, title, Layouts.spacer(), fix), reason, mend, examples);
    }

    void show(KeyFinding finding, Instant now) {
        icon.show(KeyTables.sign(finding));
        title.setText(PlainText.oneLine(texts.get("keys.finding.title", words.name(finding.type()), finding.prefix())));
        reason.setText(PlainText.oneLine(words.reason(finding, now)));
        mend.setText(PlainText.oneLine(words.mend(finding)));
        examples.setText(
                finding.keys().isEmpty()
                        ? ""
                        : PlainText.oneLine(texts.get(
                                "keys.finding.examples",
                                texts.wording().messages().list(finding.keys()))));
        FixRequest request = finding.fix();
        Nodes.present(fix, request != null && desk.available());
        if (request != null) {
            fix.setText(texts.get(request instanceof FixRequest.Spread ? "keys.spread" : "keys.renew"));
            fix.setOnAction(event -> desk.preview(request));
        }
    }

    void showNone() {
        icon.show(Sign.INFO);
        title.setText(texts.get("keys.finding.none"));
        reason.setText("");
        mend.setText(texts.get("keys.finding.none.advice"));
        examples.setText("");
        Nodes.present(fix, false);
    }
}
