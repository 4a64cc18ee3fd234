package io.cachetriage.views.queries;

import io.cachetriage.core.model.observation.QueryClass;
import io.cachetriage.core.model.observation.Source;
import io.cachetriage.core.model.observation.SourceStatus;
import io.cachetriage.core.queries.LiveQueries;
import io.cachetriage.views.common.EmptyPage;
import io.cachetriage.views.common.Note;
import io.cachetriage.views.common.Sign;
import io.cachetriage.views.common.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;

/** What one source has shown since the watch began. */
final class LivePage extends StackPane {
    private final Texts texts;
    private final Supplier<LiveQueries> queries;
    private final Source source;
    private final ReportPane report;
    private final Node unseen;

    LivePage(Texts texts, Supplier<LiveQueries> queries, Source source) {
        this.texts = texts;
        this.queries = queries;
        this.source = source;
        report = new ReportPane(texts, false);
        unseen = new EmptyPage(
                "queries-unseen",
                Sign.UNSEEN,
                texts.get("queries.unseen"),
                texts.get(key("queries.digests.needs", "queries.tail.needs")));
        getChildren().add(unseen);
    }

    /** Whether it shows figures, which a pause can then hold. */
    boolean hasReport() {
        return getChildren().contains(report);
    }

    void render(List<SourceStatus> statuses) {
        LiveQueries.Seen seen = queries.get().of(source);
        if (seen == null) {
            if (hasReport()) {
                getChildren().setAll(unseen);
            }
            return;
        }
        List<Note> notes = new ArrayList<>(List.of(
                new Note(
                        Sign.INFO,
                        texts.get(
                                key("queries.from.digests", "queries.from.tail"),
                                texts.clock(seen.since()),
                                QueryClass.MOST)),
                new Note(Sign.UNSEEN, texts.get(key("queries.digests.limits", "queries.tail.limits")))));
        if (statuses.stream().noneMatch(status -> status.source() == source && status.works())
                || statuses.stream().anyMatch(this::isLostServer)) {
            notes.add(new Note(Sign.WARNING, texts.get("queries.silent")));
        }
        report.show(seen.report(), notes, texts.get("queries.live.empty"));
        if (!hasReport()) {
            getChildren().setAll(report);
        }
    }

    private boolean isLostServer(SourceStatus status) {
        return source == Source.DIGESTS && status.source() == Source.MYSQL && !status.works();
    }

    private String key(String ofDigests, String ofTail) {
        return source == Source.DIGESTS ? ofDigests : ofTail;
    }
}
