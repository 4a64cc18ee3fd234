package io.cachetriage.views.preview;

import io.cachetriage.core.fix.plan.Defence;
import io.cachetriage.core.text.PlanText;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.PlainText;
import io.cachetriage.views.common.Texts;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What stops ids that never repeat, ready to copy. */
public final class DefencePane extends VBox {
    public DefencePane(Defence defence, Texts texts) {
        PlanText words = texts.wording().fixes().plans();
        setId("defence");
        getStyleClass().add("stack");
        getChildren()
                .addAll(
                        Nodes.paragraph(words.defence(defence)),
                        snippet("defence-gateway", words.gatewayRule(), texts),
                        snippet("defence-bloom", words.bloomCommand(defence), texts));
    }

    private static Node snippet(String id, String text, Texts texts) {
        Button copy = Nodes.button(id, texts.get("incident.copy"), Feather.COPY, () -> PlainText.copy(text));
        return Nodes.styled(Layouts.row(Nodes.paragraph(text, "code"), Layouts.spacer(), copy), "inset");
    }
}
