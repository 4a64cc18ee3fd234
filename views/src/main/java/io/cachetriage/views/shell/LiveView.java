package io.cachetriage.views.shell;

import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.views.chart.TimeAxis;
import io.cachetriage.views.common.ViewContext;
import io.cachetriage.views.drills.DrillsScreen;
import io.cachetriage.views.fixes.FixDesk;
import io.cachetriage.views.fixes.FixesScreen;
import io.cachetriage.views.ports.DrillControl;
import io.cachetriage.views.ports.Session;
import io.cachetriage.views.topbar.ProfileSwitcher;
import io.cachetriage.views.topbar.TopBar;
import io.cachetriage.views.verdict.Verdict;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The bars and screens of a live session, in one language. They hold nothing that the session would miss. */
final class LiveView {
    private final Shell shell;
    private final Session session;
    private final FixDesk desk;
    private final TimeAxis axis = new TimeAxis();
    private final TopBar topBar;
    private final Dashboards dashboards;
    private final Navigation.Destination<FixesScreen> fixes;
    private final StatusLine status;
    private final Node node;

    /** @param sampling whether the session samples keys */
    LiveView(
            Shell shell,
            Session session,
            FixDesk desk,
            ProfileSwitcher switcher,
            BooleanProperty sampling,
            Runnable render) {
        this.shell = shell;
        this.session = session;
        this.desk = desk;
        ViewContext context = shell.context();
        topBar = new TopBar(context, session, axis, switcher, sampling, shell.frame(), shell.notices()::failed);
        status = new StatusLine(context.texts());
        dashboards = new Dashboards(shell, session, axis, desk, render);
        fixes = dashboards.navigation().add("fixes", Feather.TOOL, () -> new FixesScreen(context, session, axis, desk));
        shell.runs().addTo(dashboards.navigation());
        node = dashboards.between(topBar, status.node());
    }

    void addDrills(DrillControl drills) {
        dashboards
                .navigation()
                .add("drills", Feather.PLAY_CIRCLE, () -> new DrillsScreen(shell.context(), session, axis, drills));
    }

    Dashboards dashboards() {
        return dashboards;
    }

    Page page(String title) {
        Map<String, Runnable> shortcuts = new HashMap<>(dashboards.shortcuts());
        shortcuts.putAll(topBar.shortcuts());
        return new Page(node, title, shortcuts);
    }

    void showFix(FixEntry entry) {
        fixes.open().choose(entry);
    }

    void render(Snapshot snapshot, Verdict verdict, boolean stalled, @Nullable Failure unrecorded) {
        if (node.getScene() != null) {
            topBar.showSources(stalled ? List.of() : snapshot.sources(), snapshot.slowLogThreshold());
            topBar.showWrites(session.profile().fixes().writes(), desk.busy());
            dashboards.render(snapshot, verdict);
            status.render(snapshot, axis, unrecorded);
        }
    }
}
