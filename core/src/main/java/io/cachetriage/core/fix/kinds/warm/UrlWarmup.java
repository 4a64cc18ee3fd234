package io.cachetriage.core.fix.kinds.warm;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.access.KeyVersion;
import io.cachetriage.core.fix.access.Rows;
import io.cachetriage.core.fix.guard.Preview;
import io.cachetriage.core.fix.guard.Proposal;
import io.cachetriage.core.fix.guard.Scope;
import io.cachetriage.core.fix.kinds.CachedExamples;
import io.cachetriage.core.fix.plan.Caution;
import io.cachetriage.core.fix.plan.Cost;
import io.cachetriage.core.fix.plan.FixKind;
import io.cachetriage.core.fix.plan.KeyGroup;
import io.cachetriage.core.fix.plan.Pace;
import io.cachetriage.core.fix.plan.Reason;
import io.cachetriage.core.fix.plan.Sample;
import io.cachetriage.core.model.recipe.Template;
import io.cachetriage.core.model.recipe.UrlRecipe;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The preview of a warmup through the application, which it does not yet ask for anything. */
public final class UrlWarmup {
    /** No column may choose the host, and no login may stand in the address. */
    private static final Pattern FIXED_HOST = Pattern.compile("(?i)https?://[^/?#@{}\\s]+[/?].*");

    private final UrlRecipe recipe;
    private final Preview preview;
    private final @Nullable Template key;
    private final Rows rows;
    private final List<UrlWarmupRun.Page> pages = new ArrayList<>();

    public UrlWarmup(UrlRecipe recipe, Preview preview) {
        this.recipe = recipe;
        this.preview = preview;
        Template url = new Template(recipe.url());
        if (!FIXED_HOST.matcher(url.literals().get(0)).matches()
                || url.columns().isEmpty()) {
            throw new Failure(Problem.URL_MALFORMED);
        }
        preview.access().checkRequest(address(url.fill(column -> "1")), recipe.headers());
        key = recipe.key() == null ? null : CachedExamples.keyTemplate(recipe.key());
        rows = preview.database().query(recipe.query(), preview.mostKeys());
        Stream.concat(url.columns().stream(), key == null ? Stream.of() : key.columns().stream())
                .forEach(rows::indexOf);
        Set<String> seen = new HashSet<>();
        for (List<Rows.Cell> row : rows.rows()) {
            RowRenderer filling = new RowRenderer(rows, row);
            String filled = filling.url(url);
            String name = key == null ? null : filling.name(key);
            if (filled == null || (key != null && name == null)) {
                preview.groups()
                        .skip(key == null ? recipe.name() : key.pattern(), Reason.UNUSABLE_ROW, KeyVersion.MISSING);
                continue;
            }
            UrlWarmupRun.Page page = new UrlWarmupRun.Page(
                    address(filled),
                    name,
                    filling.text(url.columns().get(url.columns().size() - 1)));
            if (seen.add(filled)) {
                pages.add(page);
            } else {
                preview.groups().skip(page.label(), Reason.REPEATED_ROW, KeyVersion.MISSING);
            }
        }
    }

    public Sample sample() {
        Scope scope = preview.scope();
        Sample.Entry first = pages.stream()
                .findFirst()
                .map(page -> new Sample.Entry(
                        scope.shownName(page.label()),
                        scope.shownText(page.address().toString())))
                .orElse(null);
        return new Sample(
                rows.columns(),
                rows.rows().size(),
                first,
                key == null ? null : CachedExamples.of(key, preview).example(scope),
                null);
    }

    public Proposal propose() {
        List<UrlWarmupRun.Page> wanted = new ArrayList<>();
        CachedExamples neighbours = key == null ? new CachedExamples(List.of()) : CachedExamples.of(key, preview);
        List<KeyState> states = key == null
                ? List.of()
                : neighbours.locate(pages.stream().map(UrlWarmupRun.Page::label).toList(), preview.keys(), Depth.NONE);
        for (int i = 0; i < pages.size(); i++) {
            if (key != null && states.get(i).exists()) {
                preview.groups().skip(states.get(i), Reason.ALREADY_CACHED);
            } else if (!preview.memory().take(Math.max(1, neighbours.meanMemory()))) {
                preview.groups().skip(pages.get(i).label(), Reason.OVER_MEMORY_SHARE, KeyVersion.MISSING);
            } else {
                wanted.add(pages.get(i));
                preview.groups()
                        .change(pages.get(i).label(), KeyGroup.State.ABSENT, new KeyGroup.State(true, null, null));
            }
        }
        if (key == null) {
            preview.caution(Caution.KEY_TO_BE_LEARNT);
        }
        long memory = neighbours.meanMemory() * wanted.size();

        Pace pace = preview.databasePace();
        Cost cost = preview.cost(
                wanted.size(), memory, pace, UrlWarmupRun.timeFor(wanted.size(), pace, preview), Duration.ZERO);
        Map<String, String> headers = recipe.headers();
        String subject = key == null
                ? preview.scope()
                        .shownText(preview.scope()
                                .pattern(
                                        pages.isEmpty()
                                                ? recipe.name()
                                                : pages.get(0).label()))
                : key.text();
        return new Proposal(FixKind.WARM_BY_URL, subject, cost, steps -> new UrlWarmupRun(headers, steps).run(wanted));
    }

    private static URI address(String text) {
        try {
            return URI.create(URI.create(text).toASCIIString());
        } catch (IllegalArgumentException malformed) {
            throw new Failure(Problem.URL_MALFORMED);
        }
    }
}
