package io.cachetriage.views.fixes;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.RunMistake;
import io.cachetriage.core.fix.Fixes;
import io.cachetriage.core.fix.Offers;
import io.cachetriage.core.fix.guard.Run;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.Plan;
import io.cachetriage.views.common.Sheets;
import io.cachetriage.views.common.ViewContext;
import io.cachetriage.views.ports.Session;
import io.cachetriage.views.preview.FixSheet;
import io.cachetriage.views.recipes.RecipeSheet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Opens the sheets of one session's fixes, starts what is approved, and knows what this window still runs. */
public final class FixDesk {

    private final ViewContext context;
    private final Session session;
    private final Sheets sheets;
    private final Consumer<FixEntry> onStart;
    private final Consumer<RuntimeException> onError;
    private final List<Run> runs = new ArrayList<>();
    private int starting;
    private boolean asking;

    public FixDesk(
            ViewContext context,
            Session session,
            Sheets sheets,
            Consumer<FixEntry> onStart,
            Consumer<RuntimeException> onError) {
        this.context = context;
        this.session = session;
        this.sheets = sheets;
        this.onStart = onStart;
        this.onError = onError;
    }

    /** False in a replay, where a screen should offer no fix. */
    public boolean available() {
        return !session.replay();
    }

    public Sheets sheets() {
        return sheets;
    }

    public void preview(FixRequest request) {
        if (!available()) {
            onError.accept(new Failure(RunMistake.IN_REPLAY));
            return;
        }
        FixSheet sheet = open();
        sheet.preview(request);
        sheet.focus();
    }

    public void previewFor(String hotKey) {
        preview(Offers.forHotKey(hotKey));
    }

    /** The fixes that would stop if the session were closed now. */
    private List<FixEntry> running() {
        runs.removeIf(run -> run.progress().state() != FixEntry.State.RUNNING);
        return runs.stream().map(Run::progress).toList();
    }

    /** Leaves at once if nothing runs, and otherwise asks. */
    public void leaveIfAgreed(Runnable leave, Runnable stay) {
        if (!busy()) {
            leave.run();
        } else if (asking) {
            stay.run();
        } else {
            asking = true;
            new StopQuestion(context.texts(), sheets, running(), agreed -> {
                        asking = false;
                        (agreed ? leave : stay).run();
                    })
                    .ask();
        }
    }

    public boolean busy() {
        return starting > 0 || !running().isEmpty();
    }

    /** Tells of the last fix if its process died. A journal that cannot be read is the Fixes screen's to report. */
    public void findInterrupted(Consumer<FixEntry> found) {
        context.errands()
                .fetch(
                        fixes()::journal,
                        entries -> entries.stream()
                                .findFirst()
                                .filter(entry -> entry.state() == FixEntry.State.INTERRUPTED)
                                .ifPresent(found),
                        error -> {});
    }

    Fixes fixes() {
        return session.fixes();
    }

    void previewUndo(FixEntry entry) {
        FixSheet sheet = open();
        sheet.previewUndo(entry);
        sheet.focus();
    }

    void openBlank() {
        open().focus();
    }

    void editRecipes(Runnable afterwards) {
        new RecipeSheet(context, session, sheets, afterwards).open();
    }

    void cancel(FixEntry entry) {
        context.errands().run(() -> fixes().cancel(entry.id()), () -> {}, onError);
    }

    private FixSheet open() {
        FixSheet sheet = new FixSheet(context, session, new Requests());
        sheets.open(sheet.node());
        return sheet;
    }

    private final class Requests implements FixSheet.Listener {
        @Override
        public void approved(FixSheet sheet, Plan plan, String typedName) {
            starting++;
            context.errands()
                    .fetch(
                            () -> fixes().apply(plan, typedName),
                            run -> {
                                starting--;
                                runs.add(run);
                                dismissed(sheet);
                                onStart.accept(run.progress());
                            },
                            error -> {
                                starting--;
                                if (sheet.node().getScene() == null) {
                                    onError.accept(error);
                                } else {
                                    sheet.refuse(error);
                                }
                            });
        }

        @Override
        public void editRecipes(Runnable afterwards) {
            FixDesk.this.editRecipes(afterwards);
        }

        @Override
        public void dismissed(FixSheet sheet) {
            sheets.close(sheet.node());
        }
    }
}
