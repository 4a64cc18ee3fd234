package io.cachetriage.core.fix;

import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.rules.Cause;
import io.cachetriage.core.fix.Offer.Fit;
import io.cachetriage.core.fix.plan.FixKind;
import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.Selection;
import io.cachetriage.core.model.key.KeyGlob;
import io.cachetriage.core.model.key.KeyMasker;
import io.cachetriage.core.model.key.Redactor;
import io.cachetriage.core.model.recipe.Recipe;
import io.cachetriage.core.model.recipe.ShieldRecipe;
import io.cachetriage.core.model.recipe.Switch;
import io.cachetriage.core.model.recipe.Template;
import io.cachetriage.core.model.recipe.UrlRecipe;
import io.cachetriage.core.model.recipe.WarmRecipe;
import io.cachetriage.core.target.Profile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which fixes fit an incident's kind and cause, and why the others do not. */
public final class Offers {
    private static final Duration RENEWAL = Duration.ofMinutes(30);
    private static final Duration KEPT_TTL = Duration.ofMinutes(10);
    private static final Duration KEPT_ABOVE = Duration.ofMinutes(1);
    private static final int HOTTEST = 10;
    /** A name that was masked or cut short for showing leads to no key. */
    private static final Pattern ALTERED =
            Pattern.compile(Redactor.STAND_IN + "|" + KeyMasker.STAND_IN + "|^\\*|…$|\\\\x|\\uFFFD");

    private final Incident incident;
    private final Profile profile;
    private final List<Offer> offers = new ArrayList<>();

    private Offers(Incident incident, Profile profile) {
        this.incident = incident;
        this.profile = profile;
    }

    public static List<Offer> of(Incident incident, Profile profile) {
        Offers all = new Offers(incident, profile);
        all.consider();
        return all.offers.stream()
                .sorted(Comparator.comparing(offer -> !offer.helps()))
                .toList();
    }

    /** A renewal of a key as it is shown. If that name was altered, of the hottest keys that start as it does. */
    public static FixRequest forHotKey(String shown) {
        Matcher altered = ALTERED.matcher(shown);
        return new FixRequest.Renew(
                altered.find()
                        ? new Selection.Hottest(KeyGlob.escape(shown.substring(0, altered.start())) + "*", HOTTEST)
                        : new Selection.Named(List.of(shown)),
                RENEWAL);
    }

    private void consider() {
        if (Set.of(Cause.CACHE_DOWN, Cause.UNREACHABLE, Cause.CACHE_BYPASSED).contains(incident.cause())) {
            Fit fit = incident.cause() == Cause.CACHE_BYPASSED ? Fit.REDIS_BYPASSED : Fit.REDIS_DOWN;
            ruleOut(
                    fit,
                    FixKind.WARM,
                    FixKind.RENEW,
                    FixKind.SPREAD,
                    FixKind.SHIELD,
                    FixKind.INVALIDATE,
                    FixKind.SWITCH);
            return;
        }
        switch (incident.kind()) {
            case PENETRATION -> penetration();
            case BREAKDOWN -> breakdown();
            case AVALANCHE -> avalanche();
            case REDIS -> ruleOut(Fit.REDIS_FAILING, FixKind.WARM, FixKind.RENEW, FixKind.SPREAD, FixKind.SHIELD);
            case DATABASE, UNEXPLAINED ->
                ruleOut(Fit.NOT_THE_CACHE, FixKind.WARM, FixKind.RENEW, FixKind.SPREAD, FixKind.SHIELD);
        }
        ruleOut(Fit.ADDS_MISSES, FixKind.INVALIDATE);
        for (Switch pointer : profile.fixes().switches()) {
            pointer.values()
                    .forEach(value -> offer(
                            FixKind.SWITCH, Fit.DECLARED_SWITCH, new FixRequest.MoveSwitch(pointer.name(), value)));
        }
        if (profile.fixes().switches().isEmpty()) {
            ruleOut(Fit.NEEDS_SWITCH, FixKind.SWITCH);
        }
    }

    private void penetration() {
        if (incident.cause() == Cause.RANDOM_IDS || incident.cause() == Cause.SEQUENTIAL_IDS) {
            ruleOut(Fit.IDS_DO_NOT_REPEAT, FixKind.SHIELD);
        } else {
            for (ShieldRecipe recipe : recipes(ShieldRecipe.class, FixKind.SHIELD)) {
                // A sample finds more of the ids than an incident lists.
                List<String> ids = profile.keySampling()
                        ? List.of()
                        : names().stream()
                                .flatMap(name -> new Template(recipe.key()).variablePart(name).stream())
                                .toList();
                if (profile.keySampling() || !ids.isEmpty()) {
                    offer(
                            FixKind.SHIELD,
                            Fit.ABSORBS_REPEATS,
                            new FixRequest.Shield(recipe, ids, FixRequest.Shield.LONGEST_TTL));
                } else {
                    ruleOut(Fit.KEYS_UNKNOWN, FixKind.SHIELD);
                }
            }
        }
        ruleOut(Fit.NO_SUCH_ROWS, FixKind.WARM, FixKind.RENEW, FixKind.SPREAD);
    }

    private void breakdown() {
        Optional<Selection> keys = names().isEmpty()
                ? patterns().stream().findFirst().map(pattern -> new Selection.Hottest(pattern, HOTTEST))
                : Optional.of(new Selection.Named(names()));
        if (incident.cause() == Cause.DELETED || incident.cause() == Cause.EVICTED) {
            ruleOut(Fit.VANISHED, FixKind.RENEW);
        } else if (keys.isEmpty()) {
            ruleOut(Fit.KEYS_UNKNOWN, FixKind.RENEW);
        } else {
            offer(
                    FixKind.KEEP_ALIVE,
                    Fit.KEEPS_HOT_KEY,
                    new FixRequest.KeepAlive(keys.get(), KEPT_TTL, KEPT_ABOVE, RENEWAL));
            offer(FixKind.RENEW, Fit.RENEWS_HOT_KEY, new FixRequest.Renew(keys.get(), RENEWAL));
        }
        warm(Fit.RESTORES_VANISHED_KEY, false);
        ruleOut(Fit.NO_CLIFF, FixKind.SPREAD);
        ruleOut(Fit.ROWS_EXIST, FixKind.SHIELD);
    }

    private void avalanche() {
        boolean expiring = incident.cause() == Cause.MASS_EXPIRY || incident.cause() == Cause.UNKNOWN;
        if (incident.cause() == Cause.EVICTION) {
            ruleOut(Fit.MEMORY_FULL, FixKind.WARM, FixKind.RENEW, FixKind.SPREAD);
        } else if (expiring) {
            warm(Fit.REFILLS, incident.cause() == Cause.MASS_EXPIRY);
            for (String pattern : patterns()) {
                offer(
                        FixKind.SPREAD,
                        Fit.SPREADS_THE_REST,
                        new FixRequest.Spread(new Selection.Matching(pattern), null));
                offer(
                        FixKind.RENEW,
                        Fit.RENEWS_THE_REST,
                        new FixRequest.Renew(new Selection.Matching(pattern), RENEWAL));
            }
            if (patterns().isEmpty()) {
                ruleOut(Fit.KEYS_UNKNOWN, FixKind.SPREAD, FixKind.RENEW);
            }
        } else {
            warm(Fit.REFILLS, false);
            ruleOut(Fit.VANISHED, FixKind.RENEW, FixKind.SPREAD);
        }
        ruleOut(Fit.ROWS_EXIST, FixKind.SHIELD);
    }

    private void warm(Fit fit, boolean renewCached) {
        for (WarmRecipe recipe : recipes(WarmRecipe.class, FixKind.WARM)) {
            boolean byUrl = recipe instanceof UrlRecipe;
            offer(byUrl ? FixKind.WARM_BY_URL : FixKind.WARM, fit, new FixRequest.Warm(recipe, renewCached && !byUrl));
        }
    }

    /** The recipes for the incident's keys. Without any, the fix is ruled out. */
    private <R extends Recipe> List<R> recipes(Class<R> type, FixKind kind) {
        List<R> fitting = profile.fixes().recipes().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .filter(this::fits)
                .toList();
        if (profile.target().mysql() == null || fitting.isEmpty()) {
            ruleOut(profile.target().mysql() == null ? Fit.NEEDS_DATABASE : Fit.NEEDS_RECIPE, kind);
            return List.of();
        }
        return fitting;
    }

    private boolean fits(Recipe recipe) {
        String key = recipe.key();
        List<String> culprits = Stream.concat(
                        incident.culprits().keys().stream(),
                        incident.culprits().prefixes().stream().map(KeyGlob::unescape))
                .toList();
        return key == null
                || culprits.isEmpty()
                || culprits.stream()
                        .anyMatch(culprit ->
                                new Template(key).variablePart(culprit).isPresent());
    }

    private List<String> names() {
        return incident.culprits().keys().stream()
                .filter(name -> !ALTERED.matcher(name).find())
                .toList();
    }

    private List<String> patterns() {
        return incident.culprits().prefixes().stream()
                .filter(pattern -> KeyGlob.isSelective(pattern) && !KeyMasker.isMasked(pattern))
                .toList();
    }

    private void offer(FixKind kind, Fit fit, FixRequest request) {
        offers.add(new Offer(kind, fit, request));
    }

    private void ruleOut(Fit fit, FixKind... kinds) {
        Arrays.stream(kinds).forEach(kind -> offers.add(new Offer(kind, fit, null)));
    }
}
