package io.cachetriage.views.runs;

import io.cachetriage.core.diagnosis.Snapshot;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.core.load.UserLoad;
import io.cachetriage.core.text.LoadText;
import io.cachetriage.core.text.Messages;
import io.cachetriage.core.watch.Curves;
import io.cachetriage.themes.Tone;
import io.cachetriage.views.chart.ChartSpec;
import io.cachetriage.views.chart.Lane;
import io.cachetriage.views.chart.TimeAxis;
import io.cachetriage.views.chart.TimeChart;
import io.cachetriage.views.chart.Trace;
import io.cachetriage.views.common.Job;
import io.cachetriage.views.common.Layouts;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.Note;
import io.cachetriage.views.common.NoteList;
import io.cachetriage.views.common.Screen;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.Texts;
import io.cachetriage.views.common.ViewContext;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** Throughput, p95 and errors on the dashboards' time axis. It takes no room until a JMeter file is attached. */
final class UsersRow implements Screen {
    private static final Duration LEAST_PAUSE = Duration.ofMillis(500);
    private static final Duration PATIENCE = Duration.ofSeconds(1);
    /** A refused file is read again from its start, so the longer that took, the longer the pause. */
    private static final int PAUSE_PER_FAILED_READ = 20;

    private final ViewContext context;
    private final Supplier<Optional<Path>> recording;
    private final FollowedLoad followed;
    private final Job job = new Job(this::showProgress);
    private final TimeChart throughput;
    private final TimeChart responses;
    private final NoteList note = Nodes.withId(NoteList.oneLineEach(), "users-note");
    private final Node charts;
    private final Node node;
    private @Nullable UserLoad load;
    private List<Incident> incidents = List.of();
    private long dueNanos = System.nanoTime();
    private boolean reading;

    UsersRow(ViewContext context, RunFiles files, Supplier<Optional<Path>> recording, TimeAxis axis) {
        this.context = context;
        this.recording = recording;
        followed = new FollowedLoad(files);
        Curves curves = (signal, from, to) -> Objects.requireNonNull(load).series(signal, from, to);
        throughput = new TimeChart("chart-user-throughput", context, curves, axis);
        responses = new TimeChart("chart-user-responses", context, curves, axis);
        charts = Layouts.grid(2, List.of(throughput, responses));
        node = Nodes.withId(Layouts.stack(charts, note), "users");
        Nodes.present(node, false);
    }

    static Note note(UserLoad load, Texts texts) {
        LoadText text = new LoadText(texts.wording());
        Messages messages = texts.wording().messages();
        return new Note(
                load.overlaps() && load.omitted().damaged() == 0 ? Sign.INFO : Sign.WARNING,
                messages.sentences(text.summary(load, ZoneId.systemDefault()), messages.sentences(text.notes(load))));
    }

    @Override
    public Node node() {
        return node;
    }

    @Override
    public void render(Snapshot snapshot) {
        incidents = snapshot.incidents();
        draw();
        readIfDue();
    }

    void stop() {
        job.abandon();
    }

    private void readIfDue() {
        if (!reading && System.nanoTime() - dueNanos >= 0) {
            recording.get().ifPresent(this::read);
        }
    }

    private void read(Path run) {
        reading = true;
        long started = System.nanoTime();
        job.start(
                context.errands(),
                mine -> followed.next(run, mine),
                next -> {
                    pause(0);
                    show(
                            next.orElse(null),
                            next.map(each -> note(each, context.texts())).orElse(null));
                },
                error -> {
                    pause((System.nanoTime() - started) * PAUSE_PER_FAILED_READ);
                    show(null, new Note(Sign.WARNING, context.texts().explain(error)));
                });
    }

    private void pause(long nanos) {
        reading = false;
        long pause = Math.max(LEAST_PAUSE.toNanos(), nanos);
        long due = System.nanoTime() + pause;
        dueNanos = due;
        // Snapshots set the pace, but a paused replay has none.
        CompletableFuture.delayedExecutor(pause + PATIENCE.toNanos(), TimeUnit.NANOSECONDS, Platform::runLater)
                .execute(() -> {
                    if (dueNanos == due && node.isVisible() && node.getScene() != null) {
                        readIfDue();
                    }
                });
    }

    private void showProgress(double share) {
        if (load == null) {
            show(
                    null,
                    new Note(
                            Sign.WAITING,
                            context.texts()
                                    .get(
                                            "users.reading",
                                            context.texts().figures().percent(share))));
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void show(@Nullable UserLoad next, @Nullable Note about) {
        if (next != load) {
            load = next;
            throughput.invalidate();
            responses.invalidate();
        }
        Nodes.present(node, about != null);
        Nodes.present(charts, next != null && next.overlaps());
        note.show(Stream.ofNullable(about).toList());
        draw();
    }

    private void draw() {
        if (load == null || !load.overlaps()) {
            return;
        }
        Texts texts = context.texts();
        throughput.render(
                new ChartSpec(
                        texts.get("users.throughput"),
                        texts.get("users.throughput.about"),
                        List.of(Lane.of(Trace.area(Signal.USER_THROUGHPUT, Tone.ACCENT))),
                        texts.get("users.empty")),
                incidents);
        responses.render(
                new ChartSpec(
                        texts.get("users.responses"),
                        texts.get("users.responses.about"),
                        List.of(
                                Lane.of(Trace.area(Signal.USER_P95, Tone.ACCENT)),
                                Lane.of(Trace.area(Signal.USER_ERRORS, Tone.BAD))),
                        texts.get("users.empty")),
                incidents);
    }
}
