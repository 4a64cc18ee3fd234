package io.cachetriage.views.incidents;

import atlantafx.base.theme.Styles;
import io.cachetriage.themes.Tone;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Sheet;
import io.cachetriage.views.common.Sheets;
import io.cachetriage.views.common.Texts;
import io.cachetriage.views.common.ViewContext;
import io.cachetriage.views.ports.Session;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** Asks before the present is accepted as normal. The safe answer has the keyboard. */
final class AcceptSheet {
    private final ViewContext context;
    private final Session session;
    private final Sheets sheets;
    private final Label problem = Nodes.withId(Nodes.paragraph("", "toned", Tone.BAD.styleClass()), "accept-problem");
    private final Button accept;
    private final Button cancel;
    private final Sheet sheet;

    AcceptSheet(ViewContext context, Session session, Sheets sheets) {
        this.context = context;
        this.session = session;
        this.sheets = sheets;
        Texts texts = context.texts();
        accept = Nodes.button("accept-confirm", texts.get("accept.open"), this::send);
        cancel = Nodes.styled(Nodes.button("accept-cancel", texts.get("note.cancel"), this::close), Styles.ACCENT);
        Nodes.present(problem, false);
        VBox panel = Layouts.stack(
                Nodes.label(texts.get("accept.title"), "headline"),
                Nodes.paragraph(texts.get("accept.about"), "muted"),
                problem,
                Layouts.row(Layouts.spacer(), accept, cancel));
        sheet = new Sheet("accept-sheet", Nodes.styled(panel, "question"), this::close);
    }

    void open() {
        sheets.open(sheet);
        cancel.requestFocus();
    }

    private void send() {
        accept.setDisable(true);
        context.errands().run(session::acceptAsNormal, this::close, error -> {
            accept.setDisable(false);
            problem.setText(context.texts().explain(error));
            Nodes.present(problem, true);
        });
    }

    private void close() {
        sheets.close(sheet);
    }
}
