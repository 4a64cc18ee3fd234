package io.cachetriage.views.fixes;

import atlantafx.base.theme.Styles;
import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.diagnosis.metrics.Vitals;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.core.text.FixText;
import io.cachetriage.views.chart.Charts;
import io.cachetriage.views.chart.TimeAxis;
import io.cachetriage.views.chart.TimeChart;
import io.cachetriage.views.common.EmptyPage;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Note;
import io.cachetriage.views.common.NoteList;
import io.cachetriage.views.common.Screen;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.Texts;
import io.cachetriage.views.common.ViewContext;
import io.cachetriage.views.ports.Session;
import io.cachetriage.views.table.Column;
import io.cachetriage.views.table.DataTable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Running work and the journal, above the two charts that show whether a fix helped. */
public final class FixesScreen implements Screen {
    private final ViewContext context;
    private final Texts texts;
    private final Session session;
    private final Charts charts;
    private final RunningList running;
    private final DataTable<FixEntry> journal;
    private final EntryCard card;
    private final NoteList problem = Nodes.withId(NoteList.wrapping(), "fixes-problem");
    private final Node filled;
    private final Node empty;
    private final TimeChart hitRate;
    private final TimeChart ledger;
    private final Node node;
    private List<FixEntry> entries = List.of();
    private String chosenId = "";
    private @Nullable Vitals vitals;
    private boolean reading;

    public FixesScreen(ViewContext context, Session session, TimeAxis axis, FixDesk desk) {
        this.context = context;
        this.session = session;
        texts = context.texts();
        charts = new Charts(texts);
        running = new RunningList(texts, desk::cancel);
        journal = new DataTable<>("journal", texts.get("fixes.journal"), columns(texts), FixEntry::id, texts)
                .largestFirst(2);
        journal.onChoice(this::choose);
        card = new EntryCard(texts, desk::previewUndo);
        filled = Nodes.styled(Layouts.grid(2, List.of(journal, card)), "journal");
        empty = Layouts.growing(
                new EmptyPage("no-fixes", Sign.INFO, texts.get("fixes.empty"), texts.get("fixes.empty.advice")));
        hitRate = new TimeChart("fixes-chart-hit-rate", context, session.history(), axis);
        ledger = new TimeChart("fixes-chart-ledger", context, session.history(), axis);
        HBox actions = Layouts.row(
                Nodes.styled(
                        Nodes.button("fixes-new", texts.get("fixes.new"), Feather.PLUS, desk::openBlank),
                        Styles.ACCENT),
                Nodes.button(
                        "fixes-recipes",
                        texts.get("recipes.open"),
                        Feather.BOOK_OPEN,
                        () -> desk.editRecipes(() -> {})),
                problem);
        node = Nodes.withId(
                Layouts.scrolling(Layouts.stack(
                        actions, running, filled, empty, Layouts.growing(Layouts.grid(2, List.of(hitRate, ledger))))),
                "fixes");
        show(entries);
    }

    @Override
    public Node node() {
        return node;
    }

    @Override
    public void render(Snapshot snapshot) {
        hitRate.render(charts.hitRate(session.profile().alerts()), snapshot.incidents());
        ledger.render(charts.ledger(snapshot), snapshot.incidents());
        vitals = snapshot.vitals();
        readJournal();
    }

    public void choose(FixEntry entry) {
        chosenId = entry.id();
        // One that has just started must not wait for the next reading, with the last fix shown in its place.
        boolean known = entries.stream().anyMatch(other -> other.id().equals(chosenId));
        show(known ? entries : Stream.concat(Stream.of(entry), entries.stream()).toList());
    }

    private void readJournal() {
        if (reading) {
            return;
        }
        reading = true;
        context.errands()
                .fetch(
                        session.fixes()::journal,
                        read -> {
                            reading = false;
                            problem.show(List.of());
                            show(read);
                        },
                        error -> {
                            reading = false;
                            problem.show(List.of(new Note(Sign.BAD, texts.explain(error))));
                        });
    }

    private void show(List<FixEntry> newestFirst) {
        entries = newestFirst;
        Nodes.present(empty, entries.isEmpty());
        Nodes.present(filled, !entries.isEmpty());
        running.show(entries.stream()
                .filter(entry -> entry.state() == FixEntry.State.RUNNING)
                .toList());
        journal.show(entries, "");
        entries.stream()
                .filter(entry -> entry.id().equals(chosenId))
                .findFirst()
                .or(() -> entries.stream().findFirst())
                .ifPresent(entry -> {
                    journal.ensureSelected(entry.id());
                    card.show(entry, vitals);
                });
    }

    private static List<Column<FixEntry>> columns(Texts texts) {
        FixText words = texts.wording().fixes();
        return List.of(
                Column.signed(texts.get("fix.fix"), 3, entry -> EntryCard.title(entry, texts), EntryCard::sign)
                        .holdingKeys(),
                new Column<>(
                        texts.get("fixes.state"),
                        "words",
                        1.2,
                        entry -> words.name(entry.state()),
                        Comparator.comparing(FixEntry::state),
                        null,
                        false),
                Column.figure(
                        texts.get("fact.started"),
                        1.9,
                        entry -> (double) entry.startedAt().toEpochMilli(),
                        entry -> texts.dayAndClock(entry.startedAt())),
                Column.figure(
                        texts.get("fixes.done"),
                        0.9,
                        entry -> entry.tally().done(),
                        entry -> texts.figures().number(entry.tally().done())));
    }
}
