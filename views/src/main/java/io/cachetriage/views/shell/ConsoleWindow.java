package io.cachetriage.views.shell;

import atlantafx.base.theme.Styles;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.text.Wording;
import io.cachetriage.views.common.Appearance;
import io.cachetriage.views.common.EmptyPage;
import io.cachetriage.views.common.Errands;
import io.cachetriage.views.common.Mark;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Texts;
import io.cachetriage.views.common.ViewContext;
import io.cachetriage.views.connect.ConnectDialog;
import io.cachetriage.views.ports.Connections;
import io.cachetriage.views.ports.DrillControl;
import io.cachetriage.views.ports.Session;
import io.cachetriage.views.ports.SlowLogs;
import io.cachetriage.views.queries.OpenedLog;
import io.cachetriage.views.queries.QueriesScreen;
import io.cachetriage.views.topbar.ProfileSwitcher;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ProgressBar;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.jspecify.annotations.Nullable;

/** The console's window. Construct it and call it on the FX thread. It closes a session that it stops showing. */
public final class ConsoleWindow {
    private final Stage stage;
    private final Connections connections;
    private final Texts texts;
    private final ViewContext context;
    private final Frame frame;
    private final Notices notices;
    private final OpenedLog log;
    private final Requests requests = new Requests();
    private @Nullable Workspace workspace;
    private @Nullable ConnectDialog dialog;
    private boolean closed;

    public ConsoleWindow(Stage stage, Connections connections, SlowLogs slowLogs, Wording wording, Locale locale) {
        this.stage = stage;
        this.connections = connections;
        texts = new Texts(wording, locale, ZoneId.systemDefault());
        context = new ViewContext(texts, new Appearance(), Errands.offFxThread());
        frame = new Frame(stage, context.appearance(), this::redraw);
        notices = new Notices(stage, texts);
        log = new OpenedLog(slowLogs, context.errands());
        stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> {
            closed = true;
            log.cancel();
            leave();
        });
        stage.setOnCloseRequest(event -> {
            event.consume();
            stage.setIconified(false);
            leaveIfAgreed(stage::close, () -> {});
        });
    }

    /** The window with its connect dialog. */
    public void showConnect() {
        openDialog().focus();
    }

    /** The connect dialog filled in, as when a password is needed. */
    public void showConnect(Profile prefilled) {
        ConnectDialog opened = openDialog();
        opened.fill(prefilled);
        opened.focus();
    }

    /** The window at once, while the demo's servers start. */
    public void showStarting() {
        leave();

        showPage(new EmptyPage(
                "starting", Mark.WAITING, texts.get("starting"), texts.get("starting.why"), new ProgressBar()));
    }

    public void show(Session session) {
        watch(session, opened -> {});
    }

    /** With the Drills screen. */
    public void show(Session session, DrillControl drills) {
        watch(session, opened -> opened.addDrills(drills));
    }

    /** As the whole page, or as a notification while a session is shown. */
    public void showFailure(Failure failure) {
        if (workspace != null) {
            notices.failed(failure);
        } else {
            leave();
            showPage(new EmptyPage("failure", Mark.BAD, texts.get("failure"), texts.explain(failure), connectButton()));
        }
    }

    private void watch(Session session, Consumer<Workspace> addScreens) {
        if (closed) {
            context.errands().run(session::close, () -> {}, notices::failed);
            return;
        }
        leave();
        Workspace opened = new Workspace(
                context,
                stage,
                frame,
                session,
                new ProfileSwitcher(context, session::profile, connections, requests),
                notices,
                log);
        addScreens.accept(opened);
        workspace = opened;
        frame.showPage(
                opened.node(),
                texts.get("title.watching", session.profile().name()),
                withOwnShortcuts(opened.shortcuts()));
    }

    private ConnectDialog openDialog() {
        closeDialog();
        ConnectDialog opened = new ConnectDialog(context, connections, requests, this::showSlowLog);
        dialog = opened;
        frame.open(opened);
        if (workspace == null) {
            showPage(new EmptyPage(
                    "not-connected",
                    Mark.UNSEEN,
                    texts.get("not-connected"),
                    texts.get("not-connected.advice"),
                    connectButton(),
                    Nodes.button("open-slow-log", texts.get("queries.offline"), this::showSlowLog)));
        }
        return opened;
    }

    private void showSlowLog() {
        closeDialog();
        if (workspace == null) {
            showPage(QueriesScreen.withoutServers(context, log, connectButton()));
        } else {
            workspace.showOpenedLog();
        }
    }

    private void showPage(Node page) {
        if (!closed) {
            frame.showPage(page, texts.get("title"), withOwnShortcuts(Map.of()));
        }
    }

    private Button connectButton() {
        return Nodes.styled(
                Nodes.button("open-connect", texts.get("not-connected.connect"), this::showConnect), Styles.ACCENT);
    }

    private Map<String, Runnable> withOwnShortcuts(Map<String, Runnable> ofPage) {
        Map<String, Runnable> all = new HashMap<>(ofPage);
        all.put("Shortcut+T", context.appearance()::toggleTheme);
        all.put("Shortcut+O", () -> {
            if (!frame.hasDialog()) {
                showConnect();
            }
        });
        return all;
    }

    private void redraw() {
        if (workspace != null) {
            workspace.render();
        }
    }

    private void leaveIfAgreed(Runnable leave, Runnable stay) {
        if (workspace == null) {
            leave.run();
        } else {
            workspace.desk().leaveIfAgreed(leave, stay);
        }
    }

    private void leave() {
        closeDialog();
        if (workspace != null) {
            workspace.close();
            workspace = null;
        }
    }

    private void closeDialog() {
        if (dialog != null) {
            dialog.abandon();
            dialog = null;
        }
        frame.closeDialogs();
    }

    /** What the dialog and the profile switcher ask of the window. */
    private final class Requests implements ConnectDialog.Listener, ProfileSwitcher.Switching {
        @Override
        public void connected(Session session) {
            leaveIfAgreed(() -> show(session), () -> {
                closeDialog();
                context.errands().run(session::close, () -> {}, notices::failed);
            });
        }

        @Override
        public void cancelled() {
            closeDialog();
        }

        @Override
        public void failed(RuntimeException error) {
            notices.failed(error);
        }

        // Through the dialog, which stays open if the profile needs a password.
        @Override
        public void switchTo(Profile profile) {
            ConnectDialog opened = openDialog();
            opened.fill(profile);
            opened.connect();
        }

        @Override
        public void edit(Profile profile) {
            showConnect(profile);
        }

        @Override
        public void connectElsewhere() {
            showConnect();
        }
    }
}
