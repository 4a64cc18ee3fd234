package io.cachetriage.views.shell;

import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.diagnosis.rules.Kind;
import io.cachetriage.core.run.Ending;
import io.cachetriage.views.chart.TimeAxis;
import io.cachetriage.views.chart.TimeRange;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.ViewContext;
import io.cachetriage.views.fixes.FixDesk;
import io.cachetriage.views.ports.Session;
import io.cachetriage.views.replay.Player;
import io.cachetriage.views.replay.Reel;
import io.cachetriage.views.replay.ReplaySession;
import io.cachetriage.views.replay.Transport;
import io.cachetriage.views.topbar.ReplayBar;
import io.cachetriage.views.verdict.Verdict;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The window's content while a recording is replayed. */
final class ReplayWorkspace {
    private final Shell shell;
    private final Player player;
    private final Path file;
    private final Runnable leave;
    private final Session session;
    private final ReplayBar bar;
    private final Transport transport;
    private final Dashboards dashboards;
    private final VBox top = new VBox();
    private final Node node;
    private boolean demo;

    ReplayWorkspace(Shell shell, Path file, Reel reel, Runnable leave) {
        this(shell, file, new Player(reel, shell.context().errands(), shell.notices()::failed), leave);
    }

    private ReplayWorkspace(Shell shell, Path file, Player player, Runnable leave) {
        this.shell = shell;
        this.file = file;
        this.player = player;
        this.leave = leave;
        ViewContext context = shell.context();
        session = new ReplaySession(player, file);
        TimeAxis axis = new TimeAxis();
        if (player.run().ending() != Ending.GROWING
                && player.moment().snapshot().at().equals(player.run().end())) {
            axis.rangeProperty().set(TimeRange.covering(player.run().length()));
        }
        FixDesk desk = new FixDesk(context, session, shell.frame(), started -> {}, shell.notices()::failed);
        bar = new ReplayBar(context.texts(), player.run().name(), axis, leave);
        transport = new Transport(player, context.texts(), axis);
        dashboards = new Dashboards(shell, session, axis, desk, this::render);
        shell.runs().addTo(dashboards.navigation());
        top.getChildren().add(bar);
        node = Nodes.withId(dashboards.between(top, transport), "replay");
        dashboards.advanceTo(player.moment().snapshot());
        session.onSnapshot(snapshot -> {
            dashboards.advanceTo(snapshot);
            render();
        });
    }

    /** Its successor in the present language, at the same second and on the same screen. */
    ReplayWorkspace translated() {
        player.forgetListeners();
        ReplayWorkspace next = new ReplayWorkspace(shell, file, player, leave);
        next.dashboards.continueFrom(dashboards);
        if (demo) {
            next.sayItIsTheDemo();
        }
        return next;
    }

    Page page() {
        Map<String, Runnable> shortcuts = new HashMap<>(dashboards.shortcuts());
        shortcuts.putAll(bar.shortcuts());
        shortcuts.putAll(transport.shortcuts());
        return new Page(node, title(), shortcuts);
    }

    String title() {
        return shell.context().texts().get("title.replay", player.run().name());
    }

    void playAsDemo() {
        sayItIsTheDemo();
        player.togglePlay();
    }

    private void sayItIsTheDemo() {
        demo = true;
        String notice = shell.context().texts().get("replay.demo");
        top.getChildren().add(Nodes.withId(Nodes.paragraph(notice, "demo-notice"), "demo-notice"));
    }

    void showLive(@Nullable Kind open) {
        bar.showLive(open);
    }

    void render() {
        if (!shell.stage().isIconified()) {
            Snapshot snapshot = player.moment().snapshot();
            bar.showSources(snapshot.sources(), snapshot.slowLogThreshold());
            dashboards.render(snapshot, Verdict.of(snapshot, shell.context().texts()));
        }
    }

    void close() {
        session.close();
    }
}
