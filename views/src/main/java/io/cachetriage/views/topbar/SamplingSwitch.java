package io.cachetriage.views.topbar;

import atlantafx.base.controls.ToggleSwitch;
import io.cachetriage.core.model.observation.Source;
import io.cachetriage.views.common.Errands;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.ViewContext;
import io.cachetriage.views.ports.Session;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;

/** Turns key sampling on and off. It goes back if the session refuses. */
final class SamplingSwitch {
    private final Session session;
    private final Errands errands;
    private final Consumer<RuntimeException> onError;
    private final ToggleSwitch toggle;
    private final BooleanProperty applied;
    private boolean sending;

    SamplingSwitch(ViewContext context, Session session, BooleanProperty applied, Consumer<RuntimeException> onError) {
        this.session = session;
        this.onError = onError;
        errands = context.errands();
        this.applied = applied;
        toggle = Nodes.toggleSwitch(
                "key-sampling", context.texts().wording().status().name(Source.KEY_SAMPLING));
        toggle.setTooltip(Nodes.tip(context.texts().get("top.sampling")));
        toggle.setSelected(applied.get());
        toggle.selectedProperty().addListener((property, was, on) -> send());
    }

    Node node() {
        return toggle;
    }

    // One call at a time, so that quick changes cannot overtake each other.
    private void send() {
        boolean wanted = toggle.isSelected();
        if (sending || wanted == applied.get()) {
            return;
        }
        sending = true;
        errands.run(
                () -> session.setKeySampling(wanted),
                () -> {
                    sending = false;
                    applied.set(wanted);
                    send();
                },
                error -> {
                    sending = false;
                    toggle.setSelected(applied.get());
                    onError.accept(error);
                });
    }
}
